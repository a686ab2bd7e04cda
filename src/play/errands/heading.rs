//! Walking in a direction that the player holds, step by step and with no route.

use bevy::prelude::*;

use super::{Errand, Errands, errand::Consent};
use crate::{
    iso::Ground,
    nav::{Goal, can_stride},
    play::{Dialogue, Down, Hero, PendingMove, Stage, Walker, WorldFlags},
};

/// One of [`Ground::STEPS`].
#[derive(Resource, Default)]
pub(super) struct Heading(pub Option<Ground>);

/// Keeps the hero's next step ready. If the way ahead is blocked he slides along it, by the step to either side.
pub(super) fn follow_heading(
    stage: Res<Stage>,
    flags: Res<WorldFlags>,
    dialogue: Res<Dialogue>,
    is_moving: Res<PendingMove>,
    mut heading: ResMut<Heading>,
    mut hero: Single<&mut Walker, (With<Hero>, Without<Down>)>,
    mut errands: ResMut<Errands>,
) {
    let ahead = Ground::STEPS.iter().position(|&step| Some(step) == heading.0);
    let ahead = ahead.filter(|_| !dialogue.halts_hero() && !**is_moving && !errands.is_overruled);

    let Some(ahead) = ahead.filter(|_| errands.current().is_none() && hero.can_set_out(&stage, &flags))
    else {
        return;
    };

    let (scene, from) = (&stage[hero.scene()], hero.next_cell());
    let portal_at = |step| scene.portal_entered_from(from)(from + step);
    let steps = [0, 1, 7].map(|turn| Ground::STEPS[(ahead + turn) % 8]);
    let free = steps.into_iter().filter(|&step| can_stride(scene, &flags, from, from + step));
    // He slides into a portal only if there is nowhere else to go.
    match free.min_by_key(|&step| step != steps[0] && portal_at(step).is_some()) {
        // He commits to a portal only once he is beside it, since the key may be let go before then.
        Some(step) if portal_at(step).is_some() && hero.is_walking() => hero.stop(),
        // As an errand, it asks before a toll is paid, and says why a portal is shut.
        Some(step) if let Some(portal) = portal_at(step) => {
            errands.begin(Errand::Go(Goal::Portal(portal)));
            errands.consent = Consent { is_steering: true, ..default() };
            heading.0 = None;
        }
        Some(step) => _ = hero.step_towards(step, &stage, &flags),
        None => hero.stop(),
    }
}
