//! The answer to "does this hold?" from a search that follows only some variables.

use super::variables::Variable;
use crate::{story::Logic, world::FlagId};

/// An assumption about a variable that the search does not follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Need {
    /// The variable happens to have the right value. The search cannot tell whether it does.
    Luck(Variable),
    /// An item's count, or the experience, is at least this. The hero may be able to earn that much.
    AtLeast(Variable, u32),
    /// A flag is set, or is clear. The hero may be able to make it so.
    Flag(FlagId, bool),
}

impl Need {
    pub fn variable(self) -> Variable {
        match self {
            Self::Luck(variable) | Self::AtLeast(variable, _) => variable,
            Self::Flag(flag, _) => Variable::Flag(flag),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Truth {
    No,
    /// It holds if all of these do, and it may hold anyway. With none, it is certain.
    If(Vec<Need>),
}

impl Truth {
    pub const YES: Self = Self::If(Vec::new());

    pub fn given(need: Need) -> Self {
        Self::If(vec![need])
    }
}

impl Logic for Truth {
    fn known(is_true: bool) -> Self {
        if is_true { Self::YES } else { Self::No }
    }

    fn is_possible(&self) -> bool {
        *self != Self::No
    }

    fn is_certain(&self) -> bool {
        matches!(self, Self::If(needs) if needs.is_empty())
    }

    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::If(mut needs), Self::If(more)) => {
                needs.extend(more);
                Self::If(needs)
            }
            _ => Self::No,
        }
    }

    fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::If(a), Self::If(b)) => Self::If(if b.len() < a.len() { b } else { a }),
            (Self::No, either) | (either, Self::No) => either,
        }
    }

    fn negated(&self) -> Self {
        match self {
            Self::No => Self::YES,
            Self::If(needs) if needs.is_empty() => Self::No,
            Self::If(needs) => Self::If(needs.iter().map(|need| Need::Luck(need.variable())).collect()),
        }
    }
}
