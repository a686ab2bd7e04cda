//! Resolves quests.

use pathfinding::directed::strongly_connected_components::strongly_connected_components;

use super::{
    cast::find_actor,
    links::Atlas,
    reader::{Declared, Reader},
};
use crate::world::{
    Line, Quest, QuestId, Reward, Speaker, Step, Story, Task,
    format::story::{GoalEntry, QuestEntry, RewardEntry, StepEntry},
    limits,
    source::At,
};

pub(super) fn load(reader: &mut Reader, story: &mut Story, atlas: &mut Atlas, entries: &[QuestEntry]) {
    let mut declared = Declared::default();
    for entry in entries {
        let within_limit = reader.require(story.quests.len() < limits::QUESTS, entry.id.span, || {
            format!("a world may have at most {} quests", limits::QUESTS)
        });
        if within_limit.is_none() {
            return;
        }
        reader.declare(&mut declared, &entry.id, "quest");
        reader.require(!entry.steps.is_empty(), entry.id.span, || "a quest needs at least one step".into());
        let quest = Quest {
            id: entry.id.value.clone(),
            name: reader.name(entry.name.as_ref(), &entry.id),
            side: entry.side,
            after: Vec::new(),
            steps: entry.steps.iter().filter_map(|step| resolve_step(reader, story, atlas, step)).collect(),
            reward: resolve_reward(reader, story, atlas, &entry.reward),
            ending: reader.phrases(&entry.ending),
            span: entry.id.span,
        };
        story.quests.insert(&entry.id, quest);
    }
    // A quest may wait for one that is written below it.
    for entry in entries {
        let after = entry.after.iter().filter_map(|name| reader.find(&story.quests, name, "quest")).collect();
        if let Some(id) = story.quests.find(&entry.id) {
            story.quests.get_mut(id).after = after;
        }
    }
    report_cycles(reader, story);
}

fn report_cycles(reader: &mut Reader, story: &Story) {
    let quests = &story.quests;
    let ids: Vec<QuestId> = quests.iter().map(|(id, _)| id).collect();
    for mut group in strongly_connected_components(&ids, |&id| quests[id].after.clone()) {
        group.sort_unstable();
        if group.len() > 1 || quests[group[0]].after.contains(&group[0]) {
            let names: Vec<_> = group.iter().map(|&id| quests.name(id)).collect();
            let message = format!("a cycle of quests can never begin: `{}`", names.join("`, `"));
            reader.report.error_with_help(
                quests[group[0]].span,
                message,
                "take one out of an `after`".to_owned(),
            );
        }
    }
}

fn resolve_step(reader: &mut Reader, story: &Story, atlas: &mut Atlas, entry: &StepEntry) -> Option<Step> {
    let say = entry.say.iter().filter_map(|(who, words)| {
        let speaker = match who.as_str() {
            "hero" => Speaker::Hero,
            "" => Speaker::Narrator,
            _ => Speaker::Actor(reader.find(&story.actors, who, "speaker")?),
        };
        Some(Line { speaker, words: reader.phrase(words) })
    });
    Some(Step {
        say: say.collect(),
        hint: entry.hint.as_ref().map(|hint| reader.phrase(hint)),
        reward: resolve_reward(reader, story, atlas, &entry.reward),
        task: resolve_task(reader, story, atlas, &entry.goal)?,
        span: entry.goal.span,
    })
}

fn resolve_task(reader: &mut Reader, story: &Story, atlas: &Atlas, goal: &At<GoalEntry>) -> Option<Task> {
    if let GoalEntry::Defeat(_, count) | GoalEntry::Gather(_, count) | GoalEntry::Deliver { count, .. } =
        &goal.value
    {
        reader.require((1..=limits::COUNT).contains(count), goal.span, || {
            format!("the count must be from 1 to {}", limits::COUNT)
        });
    }
    Some(match &goal.value {
        GoalEntry::Talk(name) => Task::Visit(find_actor(reader, story, name, "character")?),
        GoalEntry::Use(name) => Task::Visit(find_actor(reader, story, name, "object")?),
        GoalEntry::Defeat(name, count) => {
            Task::Defeat { monster: find_actor(reader, story, name, "monster")?, count: *count }
        }
        GoalEntry::Gather(name, count) => {
            Task::Gather { item: reader.find(&story.items, name, "item")?, count: *count }
        }
        GoalEntry::Reach { scene, at, name } => Task::Reach {
            name: name.as_ref().map(|name| reader.phrase(name)),
            scene: match at {
                Some(at) => atlas.standing_place(reader, scene, *at, "the place to reach")?.scene,
                None => reader.find(&atlas.scenes, scene, "scene")?,
            },
            at: at.map(|at| at.value),
        },
        GoalEntry::Deliver { item, count, to } => {
            let (item, to) =
                (reader.find(&story.items, item, "item"), find_actor(reader, story, to, "character"));
            Task::Deliver { item: item?, count: *count, to: to? }
        }
    })
}

fn resolve_reward(reader: &mut Reader, story: &Story, atlas: &mut Atlas, entry: &RewardEntry) -> Reward {
    let items = entry
        .items
        .iter()
        .filter_map(|(name, count)| Some((reader.find(&story.items, name, "item")?, u32::from(*count))));
    Reward { xp: entry.xp.into(), items: items.collect(), flags: atlas.flags(reader, &entry.flags) }
}
