//! Characters, monsters and objects, and where the maps place them.

use super::{
    ActorId, Condition, Conditional, FigureId, Flags, Help, ItemId, Phase, Phrase, Place, PropId, Reward,
    SceneId, TopicId, Weakness,
};
use crate::{iso::Ground, source::Span};

/// One character, monster or object that a map has placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "game", derive(bevy::reflect::Reflect))]
pub struct Placement {
    /// The scene of that map.
    pub scene: SceneId,
    /// What kind of thing it is.
    pub actor: ActorId,
    /// Its cell, from which it may stroll.
    pub home: Ground,
}

/// A kind of thing that the hero can walk up to and act on.
#[derive(Debug)]
pub struct Actor {
    /// What the player is shown.
    pub name: Phrase,
    pub(crate) look: Look,
    /// How many times its usual size its figure is drawn.
    pub(crate) scale: f32,
    pub(crate) role: Role,
    /// Props that can replace its `look`. The first whose condition holds is drawn.
    pub(crate) looks: Vec<Conditional<PropId>>,
    pub(crate) says: Vec<Conditional<Phrase>>,
    /// A visit opens the first of these whose condition holds.
    pub(crate) topics: Vec<TopicId>,
    /// Whether all its placements are one person, who walks from one home to the next.
    pub(crate) walks: bool,
    /// A passer-by or an animal. It is named only when pointed at, and the world map's search leaves it out.
    pub(crate) is_extra: bool,
    /// While this holds, he follows the hero.
    pub(crate) follows: Option<Condition>,
    /// What he does for the hero in a fight, while he follows him.
    pub(crate) help: Option<Help>,
    /// The places that he visits in turn.
    pub(crate) rounds: Vec<Stop>,
    /// How far it wanders from home, in cells.
    pub(crate) roams: u32,
    /// The greatest distance from which the hero can act on it, in cells.
    pub(crate) reach: u32,
    /// How long it is gone for, once defeated or gathered.
    pub(crate) respawn_seconds: u32,
    /// Everywhere that a map has placed one.
    pub(crate) homes: Vec<(SceneId, Ground)>,
    pub(crate) span: Span,
}

impl Actor {
    /// The seconds for which someone on a round rests at home, and at a stop that gives no time.
    pub(crate) const USUAL_REST: f32 = 10.0;

    pub(crate) fn look(&self, flags: &Flags) -> Look {
        flags.select(&self.looks).next().map_or(self.look, |&prop| Look::Prop(prop))
    }

    /// The item that a visit to an object gathers.
    pub(crate) fn gives(&self) -> Option<ItemId> {
        if let Role::Object { gives } = self.role { gives } else { None }
    }

    pub(crate) fn monster(&self) -> Option<&Monster> {
        match &self.role {
            Role::Monster(monster) => Some(monster),
            _ => None,
        }
    }
}

/// One place of someone's rounds.
#[derive(Debug)]
pub(crate) struct Stop {
    pub place: Place,
    /// The seconds for which he stays there.
    pub rest: f32,
    /// He passes it over unless this holds.
    pub condition: Condition,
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
    Monster(Box<Monster>),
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
    /// It runs away when it is defeated, and does not fall.
    pub flees: bool,
    pub weakness: Option<Weakness>,
    /// In the order in which they begin as its health falls. Empty if it has no attacks.
    pub phases: Vec<Phase>,
    pub drops: Vec<(ItemId, f32)>,
    pub reward: Reward,
}

impl Monster {
    /// A fierce monster notices the hero from this many cells.
    pub const SIGHT: u32 = 3;
    /// A monster goes at most this many cells past the ground that it roams.
    pub const LEASH: u32 = 6;

    /// Whether its blows or its attacks do any damage.
    pub fn can_hurt(&self) -> bool {
        self.damage > 0 || self.phases.iter().flat_map(|phase| &phase.attacks).any(|it| it.damage > 0)
    }

    /// The drops whose chance is not zero, each with its chance.
    pub fn possible_drops(&self) -> impl Iterator<Item = (ItemId, f32)> {
        self.drops.iter().copied().filter(|&(_, chance)| chance > 0.0)
    }
}
