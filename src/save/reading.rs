//! Reads the story, the place and the areas of a [`Snapshot`] in a world that may have been edited since.

use super::{
    Snapshot,
    format::{AreaState, SavedArea, SavedPlace, SavedQuest},
};
use crate::{
    iso::Cell,
    play::Stage,
    story::{Journal, Moment, QuestState, StepKey, StoryState, find_step_again},
    world::{Flags, GameWorld, Place, QuestId, Topic, TopicId},
};

/// How far, in cells, someone who is now in a wall is moved to find floor.
const SEARCH_RADIUS: u32 = 48;

impl Snapshot {
    /// Whether the world is the very one in which the game was saved. An old save does not say.
    pub(super) fn is_unedited(&self, world: &GameWorld) -> bool {
        self.edition == Some(world.edition)
    }

    /// The likeliest reading of the save. The second part is the areas that count as opened, but may not have been.
    pub(super) fn moment(&self, stage: &Stage) -> (Moment, Vec<TopicId>) {
        let (story, flags) = self.story(stage);
        let place = SavedPlace(self.scene.clone(), self.at)
            .resolve(stage)
            .filter(|&it| self.is_unedited(stage) || stage[it.scene].is_walkable(stage.ground(it), &flags))
            .or_else(|| self.nearest_connected_floor(stage, &flags))
            .unwrap_or_else(|| story.waking_place(stage));
        let (mut moment, mut unsure) = (Moment { story, flags, place, opened: [].into() }, Vec::new());
        for (key, topic) in SavedArea::around(stage, place) {
            let saved = self.areas.iter().find(|(area, _)| area.resolve(stage, self.at) == Some(topic));
            match saved.map(|(_, state)| state) {
                Some(AreaState::Waiting) => continue,
                Some(AreaState::Opened | AreaState::Speaking) => {}
                None if place.cell != self.at || key.scene != self.scene => continue,
                None if may_open_again(stage, &moment.flags, topic) => continue,
                None => unsure.extend((!stage[topic].reward.is_empty()).then_some(topic)),
            }
            moment.opened.insert(topic);
        }
        (moment, unsure)
    }

    /// The areas whose conversations were on screen, or were about to be.
    pub(super) fn speaking_areas(&self, world: &GameWorld) -> impl Iterator<Item = TopicId> {
        self.areas
            .iter()
            .filter(|&(_, &state)| state == AreaState::Speaking)
            .filter_map(|(area, _)| area.resolve(world, self.at))
    }

    pub(super) fn journal(&self, world: &GameWorld, Moment { story, flags, .. }: &Moment) -> Journal {
        let saved = self.journal.iter().flatten();
        let mut journal =
            Journal(saved.filter_map(|(name, keys)| Some((world.quest(name)?, keys.clone()))).collect());
        for (quest, _) in world.quests() {
            if self.journal.is_none() || journal.entries(world, quest).is_none() {
                journal.guess(world, story, flags, quest, &self.heard);
            }
        }
        journal
    }

    /// The first quest in its tracker.
    pub fn main_quest(&self, world: &GameWorld) -> Option<QuestId> {
        self.story(world).0.tracked_steps(world).first().map(|step| step.quest)
    }

    /// The story's state and flags. After an edit, they include what has been added to finished steps.
    fn story(&self, world: &GameWorld) -> (StoryState, Flags) {
        let story = &world.story;
        let mut state = StoryState::new(world);
        state.xp = self.xp;
        state.haven = self.haven.as_ref().and_then(|scene| world.scene(scene));
        state.ending = self.ending.as_ref().and_then(|quest| story.quests.find(quest));
        for (item, &count) in
            self.bag.iter().filter_map(|(name, count)| Some((story.items.find(name)?, count)))
        {
            state.set_carried(item, count);
        }
        for (quest, saved) in self.quests.iter().filter_map(|(name, it)| Some((story.quests.find(name)?, it)))
        {
            state.quests[quest.index()] = match *saved {
                SavedQuest::At { step, count, ref steps } => {
                    let old_steps =
                        if steps.is_empty() { &StepKey::of_old_steps(world, quest) } else { steps };
                    find_step_again(QuestState { step, count }, old_steps, &StepKey::of_quest(world, quest))
                }
                SavedQuest::Done => QuestState { step: world[quest].steps.len(), count: 0 },
            };
        }
        state.failed = self.failed.iter().filter_map(|name| story.quests.find(name)).collect();
        let worn = self
            .worn
            .iter()
            .filter_map(|name| story.items.find(name))
            .filter(|&item| state.carried(item) > 0);
        state.worn = worn.filter_map(|item| Some((world[item].gear?.slot, item))).collect();

        let mut flags: Flags = self.flags.iter().filter_map(|name| world.flag(name)).collect();
        if !self.is_unedited(world) {
            state.restore_certain_items(world);
            let earned = state.earned_flags(world);
            let kept = earned.iter().filter(|&flag| !self.cleared.contains(world.flag_name(flag)));
            kept.for_each(|flag| flags.insert(flag));
        }
        state.update_facts(world, &mut flags);
        (state, flags)
    }

    /// The saved place, or the nearest floor to it that is not walled off from the rest of the world.
    pub(super) fn nearest_connected_floor(&self, stage: &Stage, flags: &Flags) -> Option<Place> {
        // Doors and portals count as open, since one may have shut behind him in the course of the story.
        let reach = stage.planner().ever_reachable();
        // If the whole scene is cut off from the start, any of its floor is as good as another.
        nearest_floor(stage, &self.scene, self.at, |place| {
            stage[place.scene].is_walkable(stage.ground(place), flags)
                && (reach.place(place) || !reach.scene(place.scene))
        })
    }
}

/// Whether an area that the save says nothing of can be left to open without repeating a reward. That is so if
/// it asks first, if it is shut now, or if its own reward would have shut it.
fn may_open_again(world: &GameWorld, flags: &Flags, area: TopicId) -> bool {
    let Topic { condition, reward, replies, .. } = &world[area];
    !replies.is_empty()
        || !condition.is_met(flags)
        || reward.flags.iter().any(|flag| condition.unless.contains(flag))
        || reward.clear.iter().any(|flag| condition.requires.contains(flag))
}

pub(super) fn nearest_floor(
    world: &GameWorld,
    scene: &str,
    cell: Cell,
    is_allowed: impl Fn(Place) -> bool,
) -> Option<Place> {
    let scene = world.scene(scene)?;
    let centre = world[scene].ground(world[scene].shape.clamp(cell));
    let places = centre.within(SEARCH_RADIUS).map(|cell| (cell - centre, world.place_at(scene, cell)));
    let allowed = places.filter(|&(_, place)| world.is_floor(place) && is_allowed(place));
    allowed.min_by_key(|(offset, _)| offset.u.pow(2) + offset.v.pow(2)).map(|(_, place)| place)
}
