//! Resolves quests.

use pathfinding::directed::strongly_connected_components::strongly_connected_components;

use super::{
    format::story::{GoalEntry, QuestEntry, SearchEntry, StepEntry, StoryFile},
    reader::{Declared, Reader},
    topics::StoryLoader,
};
use crate::{
    limits,
    source::At,
    world::{Art, Clue, Label, Phrase, Place, Quest, QuestId, Reward, Step, Story, Task, Then, Topic},
};

pub(super) fn load(loader: &mut StoryLoader, entries: &[QuestEntry]) {
    // A quest may name one that is written below it, so all of them get their ids first.
    let mut declared = Declared::default();
    let ids: Vec<_> = entries.iter().map_while(|entry| declare(loader, &mut declared, entry)).collect();
    for (entry, id) in entries.iter().zip(ids) {
        loader.owner = format!("quest {}", entry.id.value);
        let mut steps: Vec<_> = entry.steps.iter().filter_map(|step| resolve_step(loader, step)).collect();
        let is_offer = |step: &&mut Step| {
            entry.offered && step.replies.is_empty() && step.task.demands().visits.is_some()
        };
        if let Some(offer) = steps.first_mut().filter(is_offer) {
            let answers = [(Label::Accept, Then::Finish), (Label::Decline, Then::Later)];
            offer.replies =
                answers.map(|(label, then)| loader.add(Topic::new(label, then, offer.span))).into();
        }
        let after =
            entry.after.iter().filter_map(|name| loader.reader.find(&loader.story.quests, name, "quest"));
        let (after, reward) = (after.collect(), loader.reward(&entry.reward));
        let quest = loader.story.quests.get_mut(id);
        (quest.steps, quest.after, quest.reward) = (steps, after, reward);
    }
    report_cycles(loader.reader, loader.story);
}

/// Adds a quest with no steps yet. Returns `None` if the world has too many.
fn declare(
    StoryLoader { reader, story, .. }: &mut StoryLoader,
    declared: &mut Declared,
    entry: &QuestEntry,
) -> Option<QuestId> {
    reader.require(story.quests.len() < limits::QUESTS, entry.id.span, || {
        format!("a world may have at most {} quests", limits::QUESTS)
    })?;
    reader.declare(declared, &entry.id, "quest");
    reader.require(!entry.steps.is_empty(), entry.id.span, || "a quest needs at least one step".into());
    let quest = Quest {
        id: entry.id.value.clone(),
        name: reader.name(entry.name.as_ref(), "quest", &entry.id),
        side: entry.side,
        offered: entry.offered,
        after: Vec::new(),
        condition: reader.condition(&entry.requires, &entry.unless),
        steps: Vec::new(),
        reward: Reward::default(),
        ending: reader.texts(&entry.ending, &format!("quest {}: ending", entry.id.value)),
        old_steps: entry.old_steps.clone(),
        span: entry.id.span,
    };
    Some(story.quests.insert(&entry.id, quest))
}

pub(super) fn load_clues(reader: &mut Reader, art: &Art, story: &mut Story, files: &[StoryFile]) {
    let mut declared = Declared::default();
    for entry in files.iter().flat_map(|file| &file.clues.0) {
        reader.declare(&mut declared, &entry.id, "clue");
        let clue = Clue {
            name: reader.name(entry.name.as_ref(), "clue", &entry.id),
            text: reader.phrase(&entry.text, &format!("clue {}: text", entry.id.value)),
            icon: entry.icon.as_ref().and_then(|name| reader.find(&art.icons, name, "icon")),
            condition: reader.condition(&entry.requires, &entry.unless),
        };
        story.clues.insert(&entry.id, clue);
    }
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

fn resolve_step(loader: &mut StoryLoader, entry: &StepEntry) -> Option<Step> {
    if !entry.link && entry.hint.is_none() && entry.search.is_none() {
        let message = "this step has neither a link nor a hint, so the player is told nothing";
        loader.reader.report.warn(entry.goal.span, message, None);
    }
    Some(Step {
        say: loader.script(&entry.say),
        replies: loader.replies(&entry.replies),
        afterwards: loader.script(&entry.afterwards),
        hint: entry.hint.as_ref().map(|hint| loader.phrase(hint, "hint")),
        has_link: entry.link && entry.search.is_none(),
        search: entry.search.as_ref().and_then(|search| resolve_search(loader, search)),
        nudges: loader.reader.texts(&entry.nudges, &format!("{}: nudge", loader.owner)),
        condition: loader.reader.condition(&entry.requires, &entry.unless),
        reward: loader.reward(&entry.reward),
        task: resolve_task(loader, &entry.goal)?,
        span: entry.goal.span,
    })
}

fn resolve_search(loader: &mut StoryLoader, entry: &SearchEntry) -> Option<(Place, Phrase)> {
    let place = loader.atlas.standing_place(loader.reader, &entry.scene, entry.at, "the place to search")?;
    let name = entry.name.as_ref().map(|name| loader.phrase(name, "place to search"));
    Some((place, name.unwrap_or_else(|| loader.atlas.scenes[place.scene].name.clone())))
}

fn resolve_task(
    StoryLoader { reader, story, atlas, owner, .. }: &mut StoryLoader,
    goal: &At<GoalEntry>,
) -> Option<Task> {
    if let GoalEntry::Defeat(_, count) | GoalEntry::Gather(_, count) | GoalEntry::Deliver { count, .. } =
        &goal.value
    {
        reader.require((1..=limits::COUNT).contains(count), goal.span, || {
            format!("the count must be from 1 to {}", limits::COUNT)
        });
    }
    Some(match &goal.value {
        GoalEntry::Talk(name) => Task::Visit(reader.find_actor(story, name, "character")?),
        GoalEntry::Use(name) => Task::Visit(reader.find_actor(story, name, "object")?),
        GoalEntry::Defeat(name, count) => {
            Task::Defeat { monster: reader.find_actor(story, name, "monster")?, count: *count }
        }
        GoalEntry::Gather(name, count) => {
            Task::Gather { item: reader.find(&story.items, name, "item")?, count: *count }
        }
        GoalEntry::Reach { scene, at, name } | GoalEntry::Escort { scene, at, name, .. } => Task::Reach {
            escort: match &goal.value {
                GoalEntry::Escort { who, .. } => {
                    let who = reader.find_actor(story, who, "character")?;
                    story.actors.get_mut(who).walks = true;
                    Some(who)
                }
                _ => None,
            },
            name: name.as_ref().map(|name| reader.phrase(name, &format!("{owner}: place to reach"))),
            scene: match at {
                Some(at) => atlas.standing_place(reader, scene, *at, "the place to reach")?.scene,
                None => reader.find(&atlas.scenes, scene, "scene")?,
            },
            at: at.map(|at| at.value),
        },
        GoalEntry::Deliver { item, count, to } => {
            let (item, to) =
                (reader.find(&story.items, item, "item"), reader.find_actor(story, to, "character"));
            Task::Deliver { item: item?, count: *count, to: to? }
        }
    })
}
