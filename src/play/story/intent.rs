//! What the player asks for, and the errand or journey that each request becomes.

use bevy::prelude::*;

use super::{Dialogue, Down, Errand, Errands, Fighter, Notice, Progress};
use crate::{
    iso::Ground,
    nav::Goal,
    play::{Crossing, Hero, Route, Stage, TravelOrder, Walker, WorldFlags},
    world::{ItemId, Place, Policy},
};

#[derive(Message, Clone, Debug, PartialEq)]
pub(crate) enum Intent {
    /// A click on the ground: go there by any route, or else as near as can be.
    WalkTo(Ground),
    /// The button is held: as `WalkTo`, but never by way of another scene.
    Steer(Ground),
    Pursue(Errand),
    Stop,
    Resume,
    /// Show the next line of dialogue.
    ReadOn,
    DismissEnding,
    Use(ItemId),
}

pub(super) fn take_intents(
    mut intents: MessageReader<Intent>,
    stage: Res<Stage>,
    flags: Res<WorldFlags>,
    route: Res<Route>,
    hero: Single<(&Walker, &mut Fighter, Option<&Crossing>, Has<Down>), With<Hero>>,
    mut errands: ResMut<Errands>,
    mut dialogue: ResMut<Dialogue>,
    mut progress: ResMut<Progress>,
    mut orders: MessageWriter<TravelOrder>,
    mut notices: MessageWriter<Notice>,
) {
    let (walker, mut fighter, crossing, is_down) = hero.into_inner();
    let is_leaving =
        crossing.is_some() || stage.portal_fired(walker.cell(), walker.next_cell(), &flags).is_some();
    for intent in intents.read() {
        let errand = match *intent {
            Intent::ReadOn => {
                dialogue.lines.pop_front();
                continue;
            }
            Intent::DismissEnding => {
                progress.ending = None;
                continue;
            }
            _ if is_down => continue,
            Intent::Use(item) => {
                notices.write_batch(use_item(&stage, &mut progress, &mut fighter, item));
                continue;
            }
            // A second click on the portal he is in must not bring him back to take it again.
            Intent::Pursue(Errand::Go(Goal::Portal(portal)))
                if crossing.is_some_and(|crossing| crossing.portal == portal) =>
            {
                continue;
            }
            Intent::Pursue(ref errand) => Some(errand.clone()),
            Intent::Resume if errands.current().is_some() || errands.paused().is_none() => continue,
            Intent::Resume => errands.paused().cloned(),
            // A cell of the scene he is leaving is no place to go.
            Intent::WalkTo(cell) | Intent::Steer(cell) if !is_leaving => {
                let may_leave = matches!(intent, Intent::WalkTo(_));
                let (goal, is_journey) =
                    goal_for_click(&stage, &flags, route.policy, walker, cell, may_leave);
                if is_journey {
                    Some(Errand::Go(goal))
                } else {
                    orders.write(TravelOrder::By(Policy::Fewest, goal));
                    None
                }
            }
            Intent::Stop | Intent::WalkTo(_) | Intent::Steer(_) => {
                orders.write(TravelOrder::Stop);
                None
            }
        };
        if dialogue.is_open() {
            dialogue.lines.clear();
        }
        errands.pause();
        if let Some(errand) = errand {
            orders.write(TravelOrder::Stop);
            errands.begin(errand);
        }
    }
}

/// Where a click on `cell` leads, and whether the way is through a portal.
fn goal_for_click(
    stage: &Stage,
    flags: &WorldFlags,
    policy: Policy,
    hero: &Walker,
    cell: Ground,
    may_leave: bool,
) -> (Goal, bool) {
    let (planner, from) = (stage.planner(), stage.place(hero.next_cell()));
    let portal = stage.here().portal_at(cell);
    let goal = portal.map_or(Goal::Place(stage.place(cell)), Goal::Portal);
    // Asking even for a portal that cannot be taken gets the player told why not.
    if portal.is_some() && may_leave {
        return (goal, true);
    }
    let policy = if may_leave { policy } else { Policy::Fewest };
    let plan =
        stage.here().is_floor(cell).then(|| planner.plan(from, goal.clone(), policy, flags).ok()).flatten();
    match plan {
        Some(plan) if may_leave || plan.portals() == usize::from(portal.is_some()) => {
            (goal, plan.portals() > 0)
        }
        _ => (Goal::Place(Place { cell: planner.nearest_reachable(from, cell, flags), ..from }), false),
    }
}

fn use_item(stage: &Stage, progress: &mut Progress, hero: &mut Fighter, item: ItemId) -> Option<Notice> {
    let heals = stage.world()[item].heals;
    if heals == 0 || progress.carried(item) == 0 {
        None
    } else if progress.must_keep(stage.world(), item) {
        Some(Notice::StillNeeded(item))
    } else if hero.health == hero.most_health {
        Some(Notice::Unhurt)
    } else {
        progress.remove(item, 1);
        hero.heal(heals);
        None
    }
}
