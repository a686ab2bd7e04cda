//! Puts the story's systems on top of travel.

use bevy::prelude::*;

use super::{
    Notice, PlaySet, Stage, WorldFlags, actors, chance::GameRng, combat, dialogue, errands, hints, news,
    progress, reset::GameStateApp, schedule::StorySet, sightings,
};

/// Actors, quests, conversations and fights. Add it after [`TravelPlugin`](super::TravelPlugin).
///
/// Send [`Intent`](super::Intent)s, and read [`Progress`](super::Progress), [`Dialogue`](super::Dialogue) and
/// [`StoryEvent`](super::StoryEvent)s.
pub struct StoryPlugin;

impl Plugin for StoryPlugin {
    fn build(&self, app: &mut App) {
        let sets = (
            StorySet::Spawn,
            StorySet::Stroll,
            StorySet::Act,
            StorySet::Hunt,
            StorySet::Fight,
            StorySet::Quests,
            StorySet::Timers,
        );
        app.init_resource::<GameRng>()
            .add_game_message::<Notice>()
            .configure_sets(FixedUpdate, sets.chain().in_set(PlaySet::React))
            .add_plugins((progress::plugin, dialogue::plugin, errands::plugin, sightings::plugin))
            .add_plugins((actors::plugin, combat::plugin, hints::plugin, news::plugin))
            .add_systems(Last, prepare_doors.run_if(resource_changed::<WorldFlags>));
    }
}

fn prepare_doors(stage: Res<Stage>, flags: Res<WorldFlags>) {
    stage.prepare_doors(&flags);
}
