//! Looks at each new plan of the player's journey before the hero takes a step of it.
//!
//! The route is led round danger if that costs no more. If it takes a toll, leaves a quest behind for good, has a
//! safer way at a price, or passes a monster that has just defeated him, he stands until the player has answered.

use bevy::prelude::*;

use super::{Errand, Errands, errand::Consent, pursuit::Targets, threats::Threats};
use crate::{
    play::{
        Choice, Dialogue, HeroPurse, Progress, Route, SceneChanged, Stage, Victors,
        reset::GameStateApp,
        schedule::{OrderSet, TakeOrders},
        travel::HeroTravel,
    },
    story::{Detours, JourneyQuestion, Objective},
};

pub(super) fn plugin(app: &mut App) {
    app.init_game_resource::<HeroPurse>().add_systems(TakeOrders, review_plan.in_set(OrderSet::Review));
}

/// Keeps the purse equal to the bag, and takes each toll that is paid off what the player has agreed to.
pub(super) fn count_money(
    stage: Res<Stage>,
    progress: Res<Progress>,
    mut changes: MessageReader<SceneChanged>,
    mut purse: ResMut<HeroPurse>,
    mut route: ResMut<Route>,
    mut errands: ResMut<Errands>,
) {
    for toll in changes.read().filter_map(|change| stage[change.portal?].toll) {
        errands.consent.tolls = errands.consent.tolls.minus([toll]);
    }
    if progress.is_changed()
        && purse.set_if_neq(HeroPurse(progress.bag().collect()))
        && !route.tolls(&stage).is_empty()
    {
        route.plan_again();
    }
}

fn review_plan(
    mut commands: Commands,
    stage: Res<Stage>,
    progress: Res<Progress>,
    threats: Threats,
    targets: Targets,
    mut hero: HeroTravel,
    mut errands: ResMut<Errands>,
    mut dialogue: ResMut<Dialogue>,
) {
    let Some((plan, goal)) = hero.take_new_plan().filter(|_| !errands.is_overruled) else { return };
    let errand = errands.current().cloned().unwrap_or_else(|| Errand::Go(goal.clone()));
    let (terms, consent, tolls) = (hero.terms(), &errands.consent, plan.tolls(&stage));
    let objective = errand.objective(&stage, terms.flags, &progress);
    let threats = if consent.is_steering { Vec::new() } else { threats.on_the_way_to(&objective) };
    let mut detours =
        Detours::new(stage.planner(), stage.reach(), plan.legs[0].start(), &goal, terms, threats);
    let course =
        detours.safest(&plan, &tolls.iter().chain(consent.tolls.minus(tolls.iter()).iter()).collect());

    let threat = course.worst_threat().filter(|_| !consent.faces_danger);
    let safer = threat.and(terms.purse).map(|purse| detours.safest(&plan, purse));
    let safer = safer.filter(|safer| safer.escapes_a_threat_of(&course));
    let left_behind = (!consent.leaves_quests)
        .then(|| progress.quest_left_behind(stage.planner(), stage.reach(), &course.plan, terms));
    let question = JourneyQuestion {
        price: progress.price(&stage, course.plan.tolls(&stage)),
        left_behind: left_behind.flatten(),
        threat,
        safer: safer.map(|safer| progress.price(&stage, safer.plan.tolls(&stage))),
    };
    let must_ask = !consent.tolls.covers(&question.price.tolls)
        || question.left_behind.is_some()
        || question.safer.is_some()
        || threat.is_some_and(|threat| threat.has_won);

    if errands.current().is_none() && (must_ask || course.plan.portals() > plan.portals()) {
        errands.begin(errand.clone());
    }
    if must_ask {
        hero.stop();
        if dialogue.is_open() {
            // The errand plans again when that conversation is over, and the question is asked then.
            return dialogue.halt_hero();
        }
        errands.pause();
        errands.in_question = Some(errand);
        return dialogue.ask_about_journey(question);
    }
    if !course.avoided.is_empty() {
        // A safer way may end beside another of the errand's targets.
        if let Objective::Actors(actors) = &objective {
            errands.target = targets.in_reach_of(&errand, actors, course.plan.end()).or(errands.target);
        }
        hero.follow(&course.plan, course.avoided);
    }
    if course.dangers.iter().any(|threat| threat.has_won) {
        commands.queue(move |app: &mut World| {
            app.resource_mut::<Victors>()
                .retain(|&who| course.dangers.iter().all(|threat| threat.who != who));
        });
    }
}

/// Begins the errand that `question` is about, unless the player has chosen to stay.
pub(super) fn take_answer(errands: &mut Errands, question: &JourneyQuestion, choice: Choice) {
    let price = match choice {
        Choice::SetOut => Some(&question.price),
        Choice::PayForSafety => question.safer.as_ref(),
        _ => None,
    };
    let Some((errand, price)) = errands.in_question.take().zip(price) else { return };
    let consent = Consent {
        tolls: price.tolls.clone(),
        leaves_quests: errands.consent.leaves_quests || question.left_behind.is_some(),
        faces_danger: errands.consent.faces_danger || question.threat.is_some(),
        is_steering: errands.consent.is_steering,
    };
    errands.begin(errand);
    (errands.consent, errands.is_overruled) = (consent, false);
}
