//! Tells the player of each skill and clue as its condition comes to hold.

use bevy::prelude::*;

use super::{Notice, Stage, WorldFlags, known_skills, reset::GameStateApp, schedule::StorySet};

pub(super) fn plugin(app: &mut App) {
    app.init_game_resource::<Announced>()
        .add_systems(FixedUpdate, announce.run_if(resource_changed::<WorldFlags>).after(StorySet::Quests));
}

/// What the player has been told of. It is `None` just after a load, which announces nothing.
#[derive(Resource, Default)]
struct Announced(Option<Vec<Notice>>);

fn announce(
    stage: Res<Stage>,
    flags: Res<WorldFlags>,
    mut announced: ResMut<Announced>,
    mut notices: MessageWriter<Notice>,
) {
    let skills = known_skills(&stage, &flags).map(Notice::SkillLearnt);
    let known: Vec<_> = skills.chain(stage.known_clues(&flags).map(Notice::ClueFound)).collect();
    let Some(before) = announced.0.replace(known.clone()) else { return };
    notices.write_batch(known.into_iter().filter(|notice| !before.contains(notice)));
}
