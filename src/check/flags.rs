//! Flags that are read and never set, or set and never read, and facts that are never true.

use std::collections::BTreeSet;

use super::given_items;
use crate::{
    source::Report,
    world::{ActorId, Fact, Flags, GameWorld},
};

pub(super) fn check_flags(world: &GameWorld, report: &mut Report) {
    let set: Flags = world.rewards().flat_map(|reward| reward.flags.iter().copied()).collect();
    let read: Flags = world.story.tested_flags.iter().filter(|&flag| world.fact(flag).is_none()).collect();
    for (flag, &span) in world.flags.iter().filter(|&(flag, _)| world.fact(flag).is_none()) {
        let name = world.flag_name(flag);
        let mut nearest_of =
            |flags: &Flags| report.suggest(name, flags.iter().map(|flag| world.flag_name(flag)));
        if !read.contains(flag) {
            let (verb, field) = if set.contains(flag) { ("set", "items") } else { ("cleared", "take") };
            let as_item = world
                .story
                .items
                .find(name)
                .map(|_| format!(r#"for the item, write `{field}: [("{name}", 1)]`"#));
            let help = as_item.or_else(|| nearest_of(&read)).unwrap_or_else(|| {
                "no condition tests it, so it matters only if a Rust program does".to_owned()
            });
            report.warn(span, format!("the flag `{name}` is {verb} and never read"), help);
        } else if !set.contains(flag) {
            let help = fact_meant_by(world, name)
                .map(|fact| format!("did you mean `{fact}`?"))
                .or_else(|| nearest_of(&set))
                .or_else(|| {
                    (name == "night").then(|| "`day` in world.ron would set it by the clock".to_owned())
                });
            report.warn(span, format!("nothing sets the flag `{name}`"), help);
        }
    }
    check_facts(world, report);
}

/// The fact that a flag's name resembles: `has:key` for `key` or `has_key`, if there is such an item.
fn fact_meant_by(world: &GameWorld, name: &str) -> Option<String> {
    let story = &world.story;
    let exists = |kind: &str, id: &str| match kind {
        "has" => story.items.find(id).is_some(),
        "level" => id != name && id.parse::<u8>().is_ok(),
        _ => story.quests.find(id).is_some(),
    };
    [name, &name.to_lowercase()].into_iter().find_map(|name| {
        ["has", "done", "failed", "active", "level"].into_iter().find_map(|kind| {
            let rest =
                name.strip_prefix(kind).or(name.strip_suffix(kind)).map(|rest| rest.trim_matches(['_', '-']));
            [name].into_iter().chain(rest).find(|id| exists(kind, id)).map(|id| format!("{kind}:{id}"))
        })
    })
}

fn check_facts(world: &GameWorld, report: &mut Report) {
    let failed: BTreeSet<_> = world.rewards().flat_map(|reward| &reward.fail).collect();
    let given = given_items(world);
    let is_placed = |actor: ActorId| !world[actor].homes.is_empty();
    for (&flag, &fact) in &world.story.facts {
        let reason = match fact {
            Fact::Failed(quest) if !failed.contains(&quest) => {
                format!("nothing fails the quest `{}`", world[quest].id)
            }
            Fact::Has(item, _) if !given.contains(&item) && !world.story.sources(item).any(is_placed) => {
                format!("nothing gives the item `{}`", world[item].id)
            }
            _ => continue,
        };
        report.warn(
            world.flags[flag],
            format!("{reason}, so `{}` is never true", world.flag_name(flag)),
            None,
        );
    }
}
