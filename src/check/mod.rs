//! The problems of a world that take a planner, or some time, to find. Loading finds the rest.

mod company;
mod flags;
mod geography;
mod media;
mod shops;
mod steps;
mod targets;

use std::collections::BTreeSet;

use crate::{
    load::Loaded,
    nav::Planner,
    source::Report,
    story::ReachRules,
    world::{GameWorld, ItemId},
};

/// Adds every further error and warning to what loading found.
pub(crate) fn check(loaded: Loaded) -> Report {
    let Loaded { world, mut report } = loaded.strictly();
    let Some(world) = world else { return report };
    let planner = Planner::new(world);
    let world = planner.world();
    let reach = planner.ever_reachable();

    // With an entry left out for an error, its flags and targets would be blamed as well.
    if report.errors() == 0 {
        flags::check_flags(world, &mut report);
        steps::check_skipped_steps(world, &mut report);
        shops::check_prices(world, &mut report);
        let rules = ReachRules::new(&planner);
        targets::check_targets(world, &reach, &rules, &mut report);
        targets::check_reach(world, &reach, &rules, &mut report);
        company::check_jumps(&planner, &rules, &mut report);
        geography::check_waking_places(world, &mut report);
    }
    geography::check_geography(&planner, &reach, &mut report);
    media::check_images(world, &mut report);
    media::check_sounds(world, &mut report);
    report
}

fn given_items(world: &GameWorld) -> BTreeSet<ItemId> {
    world.rewards().flat_map(|reward| &reward.items).map(|&(item, _)| item).collect()
}
