//! Gives each flag an id. Flags are not declared: the first mention of a name creates one.

use super::reader::Reader;
use crate::world::{FlagCondition, FlagId, Table, format::Name, source::Span};

/// The flags mentioned so far, each with its first mention.
#[derive(Default)]
pub(super) struct FlagTable(pub Table<FlagId, Span>);

impl FlagTable {
    pub fn resolve(&mut self, reader: &mut Reader, names: &[Name]) -> Vec<FlagId> {
        let flag = |name: &Name| {
            reader.check_id(name);
            self.0.find(name).unwrap_or_else(|| self.0.insert(name, name.span))
        };
        names.iter().map(flag).collect()
    }

    pub fn condition(&mut self, reader: &mut Reader, requires: &[Name], unless: &[Name]) -> FlagCondition {
        let condition =
            FlagCondition { requires: self.resolve(reader, requires), unless: self.resolve(reader, unless) };
        let both = unless.iter().zip(&condition.unless).find(|(_, flag)| condition.requires.contains(flag));
        if let Some((name, _)) = both {
            let message = format!("`{}` is in both `requires` and `unless`, so this never opens", name.value);
            reader.report.warn(name.span, message, None);
        }
        condition
    }
}
