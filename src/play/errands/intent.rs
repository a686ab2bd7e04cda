//! What the player asks for, and the errand, journey or deed that each request becomes.

use bevy::prelude::*;

use super::{
    Errand, Errands,
    errand::Consent,
    heading::{Heading, follow_heading},
    pursuit, review,
};
use crate::{
    iso::Ground,
    nav::{Goal, Way},
    play::{
        Dialogue, Down, Hero, Notice, Progress, Stage, TravelFailed, WorldFlags,
        dialogue::Staging,
        progress::Deeds,
        reset::GameStateApp,
        schedule::{OrderSet, TakeOrders},
        travel::HeroTravel,
    },
    story::Deed,
    world::{Beat, Flags, ItemId, Place, Policy, StepId},
};

pub(super) fn plugin(app: &mut App) {
    app.init_game_resource::<Heading>().add_game_message::<Intent>().add_systems(
        TakeOrders,
        (take_story_intents, review::count_money, take_travel_intents, follow_heading)
            .chain()
            .before(pursuit::aim)
            .in_set(OrderSet::Story),
    );
}

/// What the player asks for. The built-in interface sends these, and so can yours.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Intent {
    /// Go to this cell of his scene by any route, or else as near as possible.
    WalkTo(Ground),
    /// Like `WalkTo`, but never by way of another scene. It is sent while the button is held.
    Steer(Ground),
    /// Keep walking by one of the eight [`Ground::STEPS`], as for a key that is held, until `None` or another order.
    Head(Option<Ground>),
    /// Begin an errand.
    Pursue(Errand),
    /// Stop the journey, and leave the conversation.
    Stop,
    /// Take up the errand that was stopped.
    Resume,
    /// Show the next line of dialogue.
    ReadOn,
    /// Go on through the conversation until there is something to choose.
    Skip,
    /// Ask for a hint about a step, or for a plainer one.
    Hint(StepId),
    /// Pick one of the dialogue's replies, counting from zero.
    Choose(usize),
    /// End the conversation, and go on with any journey.
    Leave,
    /// Say that the ending has been shown.
    DismissEnding,
    /// Eat it, wear it, or choose it as the gain for a level. An unhurt hero eats only if this is sent twice in a row.
    Use(ItemId),
    /// Eat whichever food suits the hero's wound.
    Eat,
    /// Use one of the skills that he knows, counting from zero.
    Skill(usize),
}

/// Carries out the intents that do not move the hero. Fights and food have systems of their own.
fn take_story_intents(
    mut intents: MessageReader<Intent>,
    stage: Res<Stage>,
    mut dialogue: ResMut<Dialogue>,
    mut staging: ResMut<Staging>,
    mut errands: ResMut<Errands>,
    mut deeds: Deeds,
) {
    for intent in intents.read() {
        match *intent {
            Intent::Skip => staging.is_skipping = true,
            Intent::ReadOn if matches!(dialogue.beat(), Some(Beat::Line(_))) => dialogue.read_on(&mut deeds),
            Intent::ReadOn => staging.is_cut_short = true,
            Intent::Choose(index) => {
                if let Some((question, &choice)) =
                    dialogue.journey_question().zip(dialogue.choices().get(index))
                {
                    review::take_answer(&mut errands, question, choice);
                }
                dialogue.choose(index, &mut deeds);
            }
            Intent::Leave => dialogue.interrupt(),
            Intent::Use(item) if stage[item].gear.is_some() => deeds.apply(&Deed::Wear(item)),
            Intent::Use(item) if stage[item].level_gain.is_some() => deeds.apply(&Deed::ChooseGain(item)),
            Intent::DismissEnding => deeds.apply(&Deed::SeeEnding),
            _ => {}
        }
    }
}

/// Carries out the intents that move or stop the hero. Each one interrupts what he was doing.
fn take_travel_intents(
    mut intents: MessageReader<Intent>,
    stage: Res<Stage>,
    (flags, progress): (Res<WorldFlags>, Res<Progress>),
    is_down: Single<Has<Down>, With<Hero>>,
    mut hero: HeroTravel,
    mut errands: ResMut<Errands>,
    mut heading: ResMut<Heading>,
    mut dialogue: ResMut<Dialogue>,
    mut notices: MessageWriter<Notice>,
) {
    for intent in intents.read().filter(|intent| !*is_down || matches!(intent, Intent::Head(_))) {
        let errand = match *intent {
            Intent::ReadOn
            | Intent::Choose(_)
            | Intent::Skip
            | Intent::Hint(_)
            | Intent::Leave
            | Intent::DismissEnding
            | Intent::Use(_)
            | Intent::Eat
            | Intent::Skill(_) => {
                continue;
            }
            // A second click on the portal that he is entering must not bring him back to take it again.
            Intent::Pursue(Errand::Go(Goal::Portal(portal))) if hero.portal_ahead() == Some(portal) => {
                continue;
            }
            Intent::Head(step) => {
                let was_heading = std::mem::replace(&mut heading.0, step).is_some();
                if step.is_some() && !dialogue.halts_hero() {
                    errands.pause();
                    errands.is_overruled = false;
                    hero.stop();
                } else if was_heading && hero.route().goal().is_none() {
                    hero.end_path();
                }
                continue;
            }
            Intent::Resume if errands.current().is_some() || errands.paused().is_none() => continue,
            Intent::Resume => errands.paused().cloned(),
            Intent::Pursue(ref errand) => Some(errand.clone()),
            Intent::Stop | Intent::WalkTo(_) | Intent::Steer(_) => None,
        };
        if heading.0.take().is_some() {
            hero.end_path();
        }
        if dialogue.is_open() {
            dialogue.interrupt();
        }
        errands.pause();
        errands.is_overruled = false;
        hero.stop();
        let errand = match *intent {
            // No walk can be planned now, and the clicked cell may belong to a scene that he is leaving.
            _ if !hero.can_set_out() => errand,
            Intent::WalkTo(cell) => walk_to(&stage, &flags, &mut hero, cell, Some(&mut notices)),
            Intent::Steer(cell) => walk_to(&stage, &flags, &mut hero, cell, None),
            _ => errand,
        };
        if let Some(errand) = errand {
            if let Errand::Step(step) = errand {
                dialogue.allow(step);
            }
            if let Some(quest) = errand.quest() {
                errands.follow(&stage, &progress, quest);
            }
            errands.begin(errand);
        }
        errands.consent = Consent { is_steering: matches!(intent, Intent::Steer(_)), ..default() };
    }
}

/// Sends the hero to a clicked cell, or as near to it as he can get. A walk through a portal is
/// returned as an errand, so that the banner shows it and it can be resumed.
///
/// A click passes `notices`, to be told of a shut door in the way. Steering passes none, and never
/// leads through another scene.
fn walk_to(
    stage: &Stage,
    flags: &Flags,
    hero: &mut HeroTravel,
    cell: Ground,
    notices: Option<&mut MessageWriter<Notice>>,
) -> Option<Errand> {
    let may_leave_scene = notices.is_some();
    let scene = hero.walker().scene();
    let portal = stage[scene].portal_at(cell);
    let goal = portal.map_or(Goal::Place(stage.place_at(scene, cell)), Goal::Portal);
    // The errand plans this itself, and tells the player if the portal is shut.
    if portal.is_some() && may_leave_scene {
        return Some(Errand::Go(goal));
    }
    // An errand waits for the planner. Steering need not, since it is repeated on the next frame.
    if !stage.is_ready_to_plan(flags) {
        return (may_leave_scene && stage[scene].is_floor(cell)).then_some(Errand::Go(goal));
    }
    let policy = if may_leave_scene { stage.policy } else { Policy::Fewest };
    match (stage[scene].is_floor(cell).then(|| hero.go(goal.clone(), policy)), notices) {
        (Some(Ok(())), _) => {
            let portals = hero.route().legs().len().saturating_sub(1);
            if may_leave_scene || portals == usize::from(portal.is_some()) {
                return (portals > 0).then_some(Errand::Go(goal));
            }
        }
        (Some(Err(failure)), Some(notices)) if is_behind_door(&failure) => {
            notices.write(Notice::CannotGo(failure));
        }
        _ => {}
    }
    let from = stage.place_at(scene, hero.walker().next_cell());
    let nearest = Place { scene, cell: stage.planner().nearest_reachable(from, cell, flags) };
    // This cannot fail: the nearest reachable cell is, at worst, the one he stands on.
    let _ = hero.go(nearest.into(), Policy::Fewest);
    None
}

/// A shut portal needs no message for a click on the ground, since its label says that it is shut.
fn is_behind_door(failure: &TravelFailed) -> bool {
    matches!(failure, TravelFailed::NoRoute(reason) if reason.obstacles().iter().any(|it| !matches!(it.way, Way::Portal(_))))
}
