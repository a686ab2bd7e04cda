//! What the player is told about a route: its scenes, time and price, what is in its way, and the question before it.

use bevy::prelude::*;

use super::{
    Localization,
    tones::{HEADING, NOTE, TEXT, Tone, WARNING},
};
use crate::{
    nav::{Leg, NoRoute, Purse, Way},
    play::{JourneyQuestion, Preview, Price, StoryState, Threat, TravelFailed},
    world::{GameWorld, Phrase, QuestId, SceneId},
};

/// Of a longer journey, only the first few scenes and the last are named.
const MOST_SCENES: usize = 6;

/// A time in minutes and seconds.
pub(super) fn clock(seconds: f32) -> String {
    let seconds = seconds.ceil() as u32;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

impl Localization {
    /// The scenes that lie ahead, if there are any.
    pub(super) fn scenes_ahead(&self, world: &GameWorld, legs: &[Leg]) -> Option<String> {
        let name = |pair: &[Leg]| pair[0].warp.map_or(&world[pair[1].scene].name, |warp| &world[warp].name);
        let mut names: Vec<_> = legs.windows(2).map(|pair| self.of(name(pair))).collect();
        if names.len() > MOST_SCENES {
            names.splice(MOST_SCENES - 2..names.len() - 1, ["..."]);
        }
        (!names.is_empty()).then(|| self.with("banner-via", [("scenes", names.join(" > ").into())]))
    }

    /// The lines of a preview that say what it would cost, and what is in the way.
    pub(super) fn warnings(&self, world: &GameWorld, preview: &Preview) -> Vec<(String, Tone)> {
        let names_price = matches!(preview.failure, Some(TravelFailed::NoRoute(NoRoute::CannotPay { .. })));
        let tolls =
            preview.tolls.iter().filter(|_| !names_price).map(|toll| (self.toll(world, toll), HEADING));
        let threat = preview.threat.map(|threat| self.threat(world, threat));
        let failure = preview.failure.as_ref().map(|failure| self.why_not(world, failure));
        tolls.chain(threat.into_iter().chain(failure).map(|line| (line, WARNING))).collect()
    }

    /// The lines of the question before a journey.
    pub(super) fn journey_question(
        &self,
        world: &GameWorld,
        state: &StoryState,
        question: &JourneyQuestion,
    ) -> Vec<(String, Tone)> {
        let purse = state.bag().collect();
        let of_quest =
            |key, quest: QuestId| (self.with(key, [("quest", self.of(&world[quest].name).into())]), WARNING);
        let price = |key, price: &Price, colour| {
            let lines =
                self.price(world, key, &price.tolls, &purse).into_iter().map(move |line| (line, colour));
            lines.chain(price.needed_by.map(|quest| of_quest("journey-money-needed", quest)))
        };
        let mut lines = Vec::from_iter(question.threat.map(|threat| (self.threat(world, threat), WARNING)));
        lines.extend(price("journey-price", &question.price, TEXT));
        lines.extend(question.safer.iter().flat_map(|safer| price("journey-safer-price", safer, NOTE)));
        lines.extend(question.left_behind.map(|quest| of_quest("journey-no-way-back", quest)));
        lines
    }

    /// Why there is no route.
    pub(super) fn why_not(&self, world: &GameWorld, failure: &TravelFailed) -> String {
        let name = |scene: SceneId| self.of(&world[scene].name).into();
        let with_reason = |shut: String, why: Option<&Phrase>| match why {
            Some(why) => format!("{shut}\n{}", self.of(why)),
            None => shut,
        };
        let TravelFailed::NoRoute(reason) = failure else { return self.get("no-route-sealed") };
        match (reason.obstacles().first().map(|obstacle| obstacle.way), reason) {
            (Some(Way::Portal(portal)), _) => {
                let portal = &world[portal];
                let ends = [("from", name(portal.scene)), ("to", name(portal.to.scene))];
                with_reason(self.with("no-route-locked", ends), portal.locked.as_ref())
            }
            (Some(Way::Door(scene, door)), _) => {
                let door = &world[scene].doors()[door];
                let key = if door.is_blocker { "no-route-obstacle" } else { "no-route-door" };
                with_reason(self.with(key, [("scene", name(scene))]), door.locked.as_ref())
            }
            (Some(Way::Warp(warp)), _) => self.named("no-route-warp", &world[warp].name),
            (None, NoRoute::CannotPay { price, purse, portal }) => with_reason(
                self.price(world, "no-route-price", price, purse).join("\n"),
                world[*portal].locked.as_ref(),
            ),
            (None, NoRoute::GoalOnWall(_) | NoRoute::GoalOnPortal(_) | NoRoute::OffMap(_)) => {
                self.get("no-route-wall")
            }
            (None, NoRoute::TooManyWaysToPay) => self.get("no-route-too-many-tolls"),
            (None, _) => self.get("no-route-sealed"),
        }
    }

    /// The message `key` for each item of `price`.
    fn price(&self, world: &GameWorld, key: &str, price: &Purse, purse: &Purse) -> Vec<String> {
        let lines = price.iter().map(|(item, count)| {
            let name = ("name", self.of(&world[item].name).into());
            self.with(key, [name, ("count", count.into()), ("have", purse.count(item).into())])
        });
        lines.collect()
    }

    fn threat(&self, world: &GameWorld, Threat { who, has_won }: Threat) -> String {
        let [name, scene] = [&world[who.actor].name, &world[who.scene].name].map(|name| self.of(name).into());
        self.with(
            if has_won { "journey-defeat" } else { "journey-danger" },
            [("name", name), ("scene", scene)],
        )
    }
}
