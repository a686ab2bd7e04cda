//! Gives each flag an id, and resolves conditions. Flags are not declared: the first mention of a name
//! creates one.

use std::collections::BTreeMap;

use super::reader::Reader;
use crate::world::{
    Condition, Conditional, Fact, FlagId, Phrase, Story, Table,
    format::{Name, conversation::TextEntry},
    limits,
    source::Span,
};

const FACT_FORMS: &str =
    "write `done:QUEST`, `failed:QUEST`, `active:QUEST`, `has:ITEM`, `has:ITEM:5` or `level:3`";

#[derive(Default)]
pub(super) struct FlagTable {
    /// The flags mentioned so far, each with its first mention.
    pub names: Table<FlagId, Span>,
    /// Each mention of a fact. They are resolved last, when all quests are known.
    facts: Vec<(FlagId, Name)>,
    /// Each condition that has more than one name.
    compound: Vec<(Condition, Span)>,
}

impl Reader {
    /// The ids of plain flags, which a reward may set or clear.
    pub fn flags(&mut self, names: &[Name]) -> Vec<FlagId> {
        let flag = |name: &Name| {
            self.check_id(name);
            self.flag_id(name)
        };
        names.iter().map(flag).collect()
    }

    fn flag_id(&mut self, name: &Name) -> FlagId {
        let names = &mut self.flag_table.names;
        names.find(name).unwrap_or_else(|| names.insert(name, name.span))
    }

    /// The id of a plain flag or a fact.
    pub fn flag_or_fact(&mut self, name: &Name) -> FlagId {
        let id = self.flag_id(name);
        if name.contains(':') {
            self.flag_table.facts.push((id, name.clone()));
        } else {
            self.check_id(name);
        }
        id
    }

    /// The fact that the hero carries `count` of an item, which is known to exist.
    pub fn has_item(&mut self, item: &Name, count: u32) -> FlagId {
        self.flag_or_fact(&Name { value: format!("has:{}:{count}", item.value), span: item.span })
    }

    pub fn condition(&mut self, requires: &[Name], unless: &[Name]) -> Condition {
        let mut resolve = |names: &[Name]| names.iter().map(|name| self.flag_or_fact(name)).collect();
        let condition = Condition { requires: resolve(requires), unless: resolve(unless) };
        if let Some(last) = requires.iter().chain(unless).skip(1).last() {
            self.flag_table.compound.push((condition.clone(), last.span));
        }
        condition
    }

    pub fn texts(&mut self, entries: &[TextEntry]) -> Vec<Conditional<Phrase>> {
        let text = |TextEntry(entry): &TextEntry| Conditional {
            condition: self.condition(&entry.requires, &entry.unless),
            value: self.phrase(&entry.text),
        };
        entries.iter().map(text).collect()
    }

    /// Works out what each fact stands for, and warns of each condition that contradicts itself.
    pub fn resolve_facts(&mut self, story: &Story) -> BTreeMap<FlagId, Fact> {
        let mentions = std::mem::take(&mut self.flag_table.facts);
        let facts = mentions.iter().filter_map(|(id, name)| Some((*id, self.fact(story, name)?))).collect();
        for (condition, span) in std::mem::take(&mut self.flag_table.compound) {
            if let Some(reason) = contradiction(&condition, &facts, &self.flag_table.names) {
                self.report.warn(span, format!("{reason}, so this condition can never hold"), None);
            }
        }
        facts
    }

    fn fact(&mut self, story: &Story, name: &Name) -> Option<Fact> {
        let part = |text: &str| Name { value: text.into(), span: name.span };
        let number = |reader: &mut Self, text: &str, most: u32| {
            let number = text.parse().ok().filter(|number| (1..=most).contains(number));
            reader.require(number.is_some(), name.span, || {
                format!("`{}` must end in a whole number from 1 to {most}", name.value)
            });
            number
        };
        Some(match name.split(':').collect::<Vec<_>>()[..] {
            ["done", quest] => Fact::Done(self.find(&story.quests, &part(quest), "quest")?),
            ["failed", quest] => Fact::Failed(self.find(&story.quests, &part(quest), "quest")?),
            ["active", quest] => Fact::Active(self.find(&story.quests, &part(quest), "quest")?),
            ["has", item] => Fact::Has(self.find(&story.items, &part(item), "item")?, 1),
            ["has", item, count] => Fact::Has(
                self.find(&story.items, &part(item), "item")?,
                number(self, count, u16::MAX.into())?,
            ),
            ["level", level] => Fact::Level(number(self, level, limits::HERO_LEVEL)?),
            _ => {
                let message = format!("`{}` is neither a flag nor a test of the story", name.value);
                self.report.error_with_help(name.span, message, FACT_FORMS.to_owned());
                return None;
            }
        })
    }
}

/// Why no state of the story can meet `condition`, if its own names show that.
fn contradiction(
    condition: &Condition,
    facts: &BTreeMap<FlagId, Fact>,
    names: &Table<FlagId, Span>,
) -> Option<String> {
    let forbidden: std::collections::BTreeSet<_> = condition.unless.iter().collect();
    if let Some(&both) = condition.requires.iter().find(|flag| forbidden.contains(flag)) {
        return Some(format!("`{}` is in both `requires` and `unless`", names.name(both)));
    }
    // Facts are compared in pairs, which takes quadratic time, so each list is cut short.
    let facts_of = |flags: &[FlagId]| -> Vec<_> {
        flags.iter().filter_map(|flag| Some((names.name(*flag), *facts.get(flag)?))).take(64).collect()
    };
    let (required, forbidden) = (facts_of(&condition.requires), facts_of(&condition.unless));
    required.iter().find_map(|&(name, fact)| {
        let implied = forbidden.iter().find(|&&(_, other)| fact.implies(other));
        let rival = required
            .iter()
            .find(|&&(_, other)| other != fact && fact.quest().is_some() && other.quest() == fact.quest());
        let implied = implied.map(|(other, _)| format!("`{other}` is true whenever `{name}` is"));
        implied.or(rival.map(|(other, _)| format!("`{name}` and `{other}` are never both true")))
    })
}
