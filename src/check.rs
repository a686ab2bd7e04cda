//! The problems of a world that take a planner, or some time, to find. Loading finds the rest.

use std::collections::BTreeSet;

use crate::{
    nav::{Planner, Reach},
    story::ReachRules,
    world::{
        ActorId, Fact, Flags, GameWorld, ItemId, Loaded, Monster, Place, Task, source::Report, verify_sound,
    },
};

/// Adds every further error and warning to what loading found.
pub(crate) fn check(Loaded { world, mut report }: Loaded) -> Report {
    report.report_tolerated();
    let Some(world) = world else { return report };
    let planner = Planner::new(world);
    let world = planner.world();
    let reach = planner.ever_reachable();

    // With an entry left out for an error, its flags and targets would be blamed as well.
    if report.errors() == 0 {
        check_flags(world, &mut report);
        let rules = ReachRules::new(&planner);
        check_targets(world, &reach, &rules, &mut report);
        check_reach(world, &reach, &rules, &mut report);
        check_waking_places(world, &mut report);
    }
    check_geography(&planner, &reach, &mut report);
    check_images(world, &mut report);
    check_sounds(world, &mut report);
    report
}

fn check_geography(planner: &Planner, reach: &Reach, report: &mut Report) {
    let world = planner.world();
    for (_, scene) in world.scenes().filter(|&(id, _)| !reach.scene(id)) {
        report.warn(scene.span, format!("the scene `{}` cannot be reached from the start", scene.id), None);
    }
    for (id, scene) in world.scenes().filter(|&(id, _)| reach.scene(id)) {
        let is_cut_off = |&haven: &Place| !reach.place(haven) || planner.is_trap(haven);
        if let Some(haven) = scene.haven.map(|cell| Place { scene: id, cell }).filter(is_cut_off) {
            report.warn(
                scene.span,
                format!("the haven {} is cut off from the rest of the world", world.place_name(haven)),
                None,
            );
        }
    }
    let landings = world.portals().map(|(_, portal)| (portal.to, portal.span));
    for (landing, span) in landings.chain(world.warps().map(|(_, warp)| (warp.to, warp.span))) {
        if planner.is_trap(landing) {
            report.warn(span, format!("the landing {} cannot be left", world.place_name(landing)), None);
        }
    }
    for (id, portal) in world.portals() {
        if planner.cuts_corridor(id) {
            let help = "nobody can walk past a portal: leave a way round it".to_owned();
            report.warn(portal.span, format!("the portal `{}` cuts a corridor", portal.trigger), help);
        }
    }
}

/// Warns of each flag that can never be set, and each fact that can never be true.
fn check_flags(world: &GameWorld, report: &mut Report) {
    let set: Flags = world.rewards().flat_map(|reward| reward.flags.iter().copied()).collect();
    let failed: BTreeSet<_> = world.rewards().flat_map(|reward| &reward.fail).collect();
    let given = given_items(world);
    let is_placed = |actor: ActorId| !world[actor].homes.is_empty();
    for (flag, &span) in world.flags.iter().filter(|&(flag, _)| !set.contains(flag)) {
        let name = world.flag_name(flag);
        let reason = match world.fact(flag) {
            None => {
                let help = report.suggest(name, set.iter().map(|flag| world.flag_name(flag)));
                report.warn(span, format!("nothing sets the flag `{name}`"), help);
                continue;
            }
            Some(Fact::Failed(quest)) if !failed.contains(&quest) => {
                format!("nothing fails the quest `{}`", world[quest].id)
            }
            Some(Fact::Has(item, _))
                if !given.contains(&item) && !world.story.sources(item).any(is_placed) =>
            {
                format!("nothing gives the item `{}`", world[item].id)
            }
            Some(_) => continue,
        };
        report.warn(span, format!("{reason}, so `{name}` is never true"), None);
    }
}

fn given_items(world: &GameWorld) -> BTreeSet<ItemId> {
    world.rewards().flat_map(|reward| &reward.items).map(|&(item, _)| item).collect()
}

fn check_targets(world: &GameWorld, reach: &Reach, rules: &ReachRules, report: &mut Report) {
    let story = &world.story;
    let can_meet = |actor| rules.places_by_homes(world, actor).any(|place| reach.place(place));
    let unmet = |actor: ActorId| {
        let name = story.actors.name(actor);
        if world[actor].homes.is_empty() {
            Some((format!("`{name}` is on no map"), None))
        } else {
            let help = match world[actor].monster() {
                Some(_) => "move its spawn to ground that the hero can walk to",
                None => "if it stands behind a counter, give it a `reach` of 2",
            };
            (!can_meet(actor)).then(|| (format!("no route reaches `{name}`"), Some(help.to_owned())))
        }
    };
    let rewarded = given_items(world);
    let unobtainable = |item| {
        let is_obtainable = rewarded.contains(&item) || story.sources(item).any(can_meet);
        (!is_obtainable)
            .then(|| (format!("no route reaches anything that yields `{}`", story.items.name(item)), None))
    };

    for step in story.quests.iter().flat_map(|(_, quest)| &quest.steps) {
        let problems = match step.task {
            Task::Visit(actor) | Task::Defeat { monster: actor, .. } => [unmet(actor), None],
            Task::Gather { item, .. } => [unobtainable(item), None],
            Task::Deliver { item, to, .. } => [unobtainable(item), unmet(to)],
            Task::Reach { scene, at, .. } => {
                let near = |cell| world.places_around(Place { scene, cell }).any(|place| reach.place(place));
                let is_reached = at.map_or(reach.scene(scene), near);
                [(!is_reached).then(|| ("no route reaches this place".to_owned(), None)), None]
            }
        };
        for (message, help) in problems.into_iter().flatten() {
            report.warn(step.span, message, help);
        }
    }
}

fn check_reach(world: &GameWorld, reach: &Reach, rules: &ReachRules, report: &mut Report) {
    for who in rules.through_walls() {
        if rules.places_by_home(world, who).any(|place| reach.place(place)) {
            let (name, at) = (world.story.actors.name(who.actor), world.place_at(who.scene, who.home));
            let message = format!("`{name}` at {} can be reached only through a wall", world.place_name(at));
            let help = "open a way to it, or put a counter or a fence in place of the wall".to_owned();
            report.warn(world[who.actor].span, message, help);
        }
    }
}

/// Warns of each haven that a fierce monster can see from the ground that it roams. The start counts
/// as a haven if its scene has none.
fn check_waking_places(world: &GameWorld, report: &mut Report) {
    for (id, scene) in world.scenes() {
        let haven = scene.haven.map(|cell| ("haven", Place { scene: id, cell }));
        let Some((what, place)) = haven.or((world.start().scene == id).then(|| ("start", world.start())))
        else {
            continue;
        };
        let threats = scene.residents.values().flatten().filter(|resident| {
            let actor = &world[resident.actor];
            actor.monster().is_some_and(|monster| monster.fierce)
                && resident.home.steps_to(world.ground(place)) <= actor.roams + Monster::SIGHT
        });
        if let Some(threat) = threats.min() {
            let name = world.story.actors.name(threat.actor);
            let message = format!(
                "the {what} {} is within sight of the fierce monster `{name}`",
                world.place_name(place)
            );
            let cells = world[threat.actor].roams + Monster::SIGHT;
            let help = format!("a defeated hero wakes here; keep the spawn more than {cells} cells away");
            report.warn(scene.span, message, help);
        }
    }
}

/// Loading reads only the images' headers.
fn check_images(world: &GameWorld, report: &mut Report) {
    for (_, image) in world.art.images.iter().filter(|(_, image)| image.file.disk_path().is_some()) {
        if let Err(problem) = image.decode() {
            report.error(image.span, problem);
        }
    }
}

/// Loading reads only the sounds' signatures.
fn check_sounds(world: &GameWorld, report: &mut Report) {
    let files = world.art.sounds.iter().flat_map(|(_, sound)| &sound.files);
    for (file, span) in files.filter(|(file, _)| file.disk_path().is_some()) {
        if let Err(problem) = verify_sound(file) {
            report.error(*span, problem);
        }
    }
}
