//! What a load remembers of flags and conditions until every quest and item is known.

use super::format::Name;
use crate::{
    source::Span,
    world::{Condition, FlagId, Flags, Table},
};

#[derive(Default)]
pub(super) struct FlagTable {
    /// The flags mentioned so far, each with its first mention.
    pub names: Table<FlagId, Span>,
    /// Each mention of a fact. They are resolved last, when all quests are known.
    pub facts: Vec<(FlagId, Name)>,
    /// Each condition that has more than one name.
    pub compound: Vec<(Condition, Span)>,
    /// The flags that some condition tests.
    pub tested: Flags,
    /// Each list of which only the first entry that holds is used.
    pub alternatives: Vec<Vec<Alternative>>,
}

/// An entry of a list of which only the first that holds is used.
pub(super) struct Alternative {
    pub condition: Condition,
    pub span: Span,
    /// The warning, and its help, if the entries before this one always hide it.
    pub if_hidden: (&'static str, &'static str),
}
