//! Questions about a world's story that do not depend on how far a game has got.

use super::{
    ActorId, Area, ClueId, Condition, Fact, FigureId, FlagId, Flags, GameWorld, ItemId, Label, Look, Mood,
    Place, Placement, Quest, QuestId, Resident, Reward, Role, Scene, SceneId, ShutDoors, SignalId, SoundId,
    Speaker, StepId, Timer, Topic, TopicId, Trick, Weakness,
};
use crate::iso::{Cell, Ground};

impl GameWorld {
    /// Every placement of `actor`, on all maps.
    pub(crate) fn placements(&self, actor: ActorId) -> impl Iterator<Item = Placement> {
        self[actor].homes.iter().map(move |&(scene, home)| Placement { scene, actor, home })
    }

    /// The conditions for `who` to be present, of which one must hold. Empty if it is always present.
    pub(crate) fn presence(&self, who: Placement) -> &[Condition] {
        self[who.scene]
            .presence
            .get(&Resident { actor: who.actor, home: who.home })
            .map_or(&[], Vec::as_slice)
    }

    /// Whether some monster or object that is always there yields `item`.
    pub(crate) fn is_renewable(&self, item: ItemId) -> bool {
        self.story
            .sources(item)
            .flat_map(|source| self.placements(source))
            .any(|who| self.presence(who).is_empty())
    }

    /// The character with this id. If several maps place him, this is the first of them.
    pub(crate) fn character(&self, id: &str) -> Option<Placement> {
        let actor =
            self.story.actors.find(id).filter(|&actor| matches!(self[actor].role, Role::Character))?;
        self.placements(actor).next()
    }

    /// What `flag` stands for, unless it is a plain flag that rewards set and clear.
    pub(crate) fn fact(&self, flag: FlagId) -> Option<Fact> {
        self.story.facts.get(&flag).copied()
    }

    /// The items that the hero needs in order to choose `topic`. Counters are among them only in a shop's trade.
    pub(crate) fn price(&self, topic: TopicId) -> impl Iterator<Item = (ItemId, u32)> {
        let Topic { reward, is_reply, label, .. } = &self[topic];
        let is_trade = matches!(label, Label::Buy(_) | Label::Sell(_));
        reward
            .take
            .iter()
            .copied()
            .filter(move |&(item, _)| *is_reply && (is_trade || !self[item].is_counter))
    }

    /// The replies that are offered after `reply` if it has `Then::Again`. `step` is that of its conversation.
    pub(crate) fn replies_after(&self, reply: TopicId, step: Option<StepId>) -> Option<&[TopicId]> {
        let of_topic = self[reply].menu().map(|menu| &self[menu].replies[..]);
        of_topic.or(step.map(|step| &self[step].replies[..]))
    }

    /// The timer whose lines and reward are `topic`.
    pub(crate) fn timer(&self, topic: TopicId) -> Option<&Timer> {
        self.story.timers.iter().find(|timer| timer.topic == topic)
    }

    /// Whether there is a monster or a skill, and so a use for health and damage.
    pub(crate) fn has_fights(&self) -> bool {
        self.story.skills.len() > 0 || self.story.actors.iter().any(|(_, actor)| actor.monster().is_some())
    }

    /// The figure of whoever says a line, if he has one.
    pub(crate) fn figure_of(&self, speaker: Speaker) -> Option<FigureId> {
        self.story.figure_of(speaker, self.hero)
    }

    /// The clues that the journal lists.
    pub(crate) fn known_clues(&self, flags: &Flags) -> impl Iterator<Item = ClueId> {
        self.story.clues.iter().filter(|(_, clue)| clue.condition.is_met(flags)).map(|(id, _)| id)
    }

    pub(crate) fn weakness(&self, actor: ActorId) -> Option<&Weakness> {
        self[actor].monster()?.weakness.as_ref()
    }

    /// How far above the ground the top of `actor` is.
    pub(crate) fn head_height(&self, actor: ActorId) -> f32 {
        match self[actor].look {
            Look::Figure(figure) => self.art.figures[figure].height * self[actor].scale,
            Look::Prop(prop) => self.art.props[prop].top().z.max(0.5),
            Look::Missing => 1.0,
        }
    }

    /// Whether using `object` is the trick for some monster.
    pub(crate) fn is_for_trick(&self, object: ActorId) -> bool {
        self.story
            .actors
            .iter()
            .any(|(actor, _)| self.weakness(actor).is_some_and(|it| it.trick == Trick::Use(object)))
    }

    /// Whether the ground of a cell is water.
    pub(crate) fn is_water(&self, scene: &Scene, cell: Ground) -> bool {
        let terrain = scene.brush(cell).and_then(|brush| brush.terrain);
        terrain.is_some_and(|terrain| self.art.terrains[terrain].water)
    }

    /// Whether the hero can earn experience.
    pub(crate) fn has_levels(&self) -> bool {
        self.rewards().any(|reward| reward.xp > 0)
            || self.story.actors.iter().any(|(_, actor)| actor.monster().is_some_and(|it| it.xp > 0))
    }

    /// Whether the hero has any numbers to show, such as his health or his level.
    pub(crate) fn has_hero_numbers(&self) -> bool {
        self.has_fights() || self.has_levels()
    }

    /// `topic`, the topic that it is a reply to, and so on up to the conversation's start.
    pub(crate) fn lineage(&self, topic: TopicId) -> impl Iterator<Item = TopicId> {
        std::iter::successors(Some(topic), |&topic| self[topic].parent)
    }

    /// Every topic with no replies among `topics` and their replies, in the order in which they are written.
    pub(crate) fn conclusions(&self, topics: &[TopicId]) -> Vec<TopicId> {
        let of_one = |&topic: &TopicId| match &self[topic].replies[..] {
            [] => vec![topic],
            replies => self.conclusions(replies),
        };
        topics.iter().flat_map(of_one).collect()
    }

    /// The reward of every step, quest, topic and monster.
    pub(crate) fn rewards(&self) -> impl Iterator<Item = &Reward> {
        let quests = self.story.quests.iter().flat_map(|(_, quest)| quest.rewards());
        let monsters = self.story.actors.iter().filter_map(|(_, actor)| Some(&actor.monster()?.reward));
        quests.chain(self.story.topics.iter().map(|topic| &topic.reward)).chain(monsters)
    }

    /// The music and the ambience of a scene. Where it names none, they suit its present mood.
    pub(crate) fn scene_sounds(&self, scene: &Scene, flags: &Flags) -> (Option<SoundId>, Vec<SoundId>) {
        let (music, ambience) = match scene.mood(flags) {
            Mood::Day => ("road", Some("birds")),
            Mood::Dusk | Mood::Gloom | Mood::Night => ("road", Some("crickets")),
            Mood::Indoors => ("town", None),
            Mood::Cave | Mood::Underwater => ("cave", Some("drips")),
        };
        let usual_ambience = || ambience.and_then(|name| self.art.sounds.find(name)).into_iter().collect();
        (
            scene.music.or_else(|| self.art.sounds.find(music)),
            scene.ambience.clone().unwrap_or_else(usual_ambience),
        )
    }

    pub(crate) fn areas(&self) -> impl Iterator<Item = &Area> {
        self.scenes().flat_map(|(_, scene)| &scene.areas)
    }

    /// The topics of the areas that `place` lies in, in the order in which they are written.
    pub(crate) fn areas_at(&self, place: Place) -> impl Iterator<Item = TopicId> {
        let (scene, cell) = (&self[place.scene], self.ground(place));
        scene.areas.iter().filter(move |area| area.contains(place.scene, cell)).map(|area| area.topic)
    }

    /// Whether a hero at `place` has reached a scene or, if one is given, that cell of it.
    pub(crate) fn is_at(&self, (scene, cell): (SceneId, Option<Cell>), place: Place) -> bool {
        let is_near = |cell| self[scene].ground(cell).steps_to(self.ground(place)) <= 1;
        scene == place.scene && cell.is_none_or(is_near)
    }

    /// The places one step from `place` while every door is open.
    pub(crate) fn neighbours(&self, place: Place) -> impl Iterator<Item = Place> {
        let from = self.ground(place);
        let cells =
            from.within(1).filter(move |&to| self[place.scene].can_step_with(from, to, ShutDoors::NONE));
        cells.map(move |to| self.place_at(place.scene, to))
    }

    /// The last replies that finish `step`.
    pub(crate) fn finishing_replies(&self, step: StepId) -> impl Iterator<Item = TopicId> {
        self.conclusions(&self[step].replies)
            .into_iter()
            .filter(move |&reply| self[reply].finishes(step.quest))
    }

    /// The quest with this id.
    pub fn quest(&self, id: &str) -> Option<QuestId> {
        self.story.quests.find(id)
    }

    /// Every quest, in the order of the story files.
    pub fn quests(&self) -> impl ExactSizeIterator<Item = (QuestId, &Quest)> {
        self.story.quests.iter()
    }

    /// The item with this id.
    pub fn item(&self, id: &str) -> Option<ItemId> {
        self.story.items.find(id)
    }

    /// The character, monster or object with this id.
    pub fn actor(&self, id: &str) -> Option<ActorId> {
        self.story.actors.find(id)
    }

    /// What the world's files call `actor`.
    pub fn actor_name(&self, actor: ActorId) -> &str {
        self.story.actors.name(actor)
    }

    /// What the `signals` of a reward call `signal`.
    pub fn signal_name(&self, signal: SignalId) -> &str {
        self.story.signals.name(signal)
    }
}
