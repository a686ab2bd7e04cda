//! Characters, monsters and objects, and where the maps place them.

use super::{
    ActorId, Condition, Conditional, FigureId, Flags, GameWorld, ItemId, Phase, Phrase, Place, PropId,
    Resident, Reward, SceneId, TopicId, source::Span,
};
use crate::iso::Ground;

/// One character, monster or object that a map has placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Placement {
    pub scene: SceneId,
    pub actor: ActorId,
    pub home: Ground,
}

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

    pub(crate) fn is_present(&self, who: Placement, flags: &Flags) -> bool {
        let conditions = self.presence(who);
        conditions.is_empty() || conditions.iter().any(|condition| condition.is_met(flags))
    }

    /// The placements of `actor` that are present under `flags`. An actor that `walks` has at most one.
    pub(crate) fn homes(&self, actor: ActorId, flags: &Flags) -> impl Iterator<Item = Placement> {
        let present = self.placements(actor).filter(|&who| self.is_present(who, flags));
        present.take(if self[actor].walks { 1 } else { usize::MAX })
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
}

/// A kind of thing that the hero can walk up to and act on.
#[derive(Debug)]
pub(crate) struct Actor {
    pub name: Phrase,
    pub look: Look,
    pub role: Role,
    /// Props that can replace its `look`. The first whose condition holds is drawn.
    pub looks: Vec<Conditional<PropId>>,
    pub says: Vec<Conditional<Phrase>>,
    /// A visit opens the first of these whose condition holds.
    pub topics: Vec<TopicId>,
    /// Whether all its placements are one person, who walks from one home to the next.
    pub walks: bool,
    /// A passer-by or an animal. It is named only when pointed at, and the world map's search leaves it out.
    pub is_extra: bool,
    /// While this holds, he follows the hero.
    pub follows: Option<Condition>,
    /// The places that he visits in turn, each with the seconds that he rests there.
    pub rounds: Vec<(Place, f32)>,
    /// How far it wanders from home, in cells.
    pub roams: u32,
    /// The greatest distance from which the hero can act on it, in cells.
    pub reach: u32,
    /// How long it is gone for, once defeated or gathered.
    pub respawn_seconds: u32,
    /// Everywhere that a map has placed one.
    pub homes: Vec<(SceneId, Ground)>,
    pub span: Span,
}

impl Actor {
    /// The seconds for which someone on a round rests at home, and at a stop that gives no time.
    pub const USUAL_REST: f32 = 10.0;

    pub fn look(&self, flags: &Flags) -> Look {
        flags.select(&self.looks).next().map_or(self.look, |&prop| Look::Prop(prop))
    }

    pub fn monster(&self) -> Option<&Monster> {
        match &self.role {
            Role::Monster(monster) => Some(monster),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Look {
    Figure(FigureId),
    Prop(PropId),
    /// Its art was unknown. Only a world that failed to load has such an actor.
    Missing,
}

impl Look {
    pub fn figure(self) -> Option<FigureId> {
        match self {
            Self::Figure(figure) => Some(figure),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub(crate) enum Role {
    Character,
    Monster(Monster),
    Object { gives: Option<ItemId> },
}

impl Role {
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Character => "character",
            Self::Monster(_) => "monster",
            Self::Object { .. } => "object",
        }
    }
}

#[derive(Debug)]
pub(crate) struct Monster {
    pub health: u32,
    pub damage: u32,
    pub xp: u32,
    pub fierce: bool,
    pub is_boss: bool,
    /// In the order in which they begin as its health falls. Empty if it has no attacks.
    pub phases: Vec<Phase>,
    pub drops: Vec<(ItemId, f32)>,
    pub reward: Reward,
}

impl Monster {
    /// A fierce monster notices the hero from this many cells.
    pub const SIGHT: u32 = 3;

    /// The drops whose chance is not zero, each with its chance.
    pub fn possible_drops(&self) -> impl Iterator<Item = (ItemId, f32)> {
        self.drops.iter().copied().filter(|&(_, chance)| chance > 0.0)
    }
}
