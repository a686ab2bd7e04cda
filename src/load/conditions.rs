//! Gives each flag an id, and resolves conditions. Flags are not declared: the first mention of a name
//! creates one.

use std::collections::BTreeMap;

use super::{
    flag_table::Alternative,
    format::{Name, conversation::TextEntry},
    reader::Reader,
};
use crate::{
    limits,
    source::Span,
    world::{Condition, Conditional, Fact, FlagId, Phrase, Story, Table, WrittenAt},
};

const FACT_FORMS: &str =
    "write `done:QUEST`, `failed:QUEST`, `active:QUEST`, `has:ITEM`, `has:ITEM:5` or `level:3`";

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
        self.flag_table.tested.insert(id);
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

    /// The flags and facts in a name such as `key|has:pick`.
    fn either_of(&mut self, name: &Name) -> Vec<FlagId> {
        let hints = [
            ("!", "to test that something is not so, put its name in `unless`"),
            (">", "write `has:ITEM:5` for at least 5"),
            ("<", "for fewer than 5, put `has:ITEM:5` in `unless`"),
            ("=", "write `has:ITEM:5` for at least 5"),
            (" or ", "for any of several, write `key|pick`"),
            (" and ", "make each an entry of the list"),
        ];
        if let Some((sign, help)) = hints.into_iter().find(|(sign, _)| name.contains(sign)) {
            self.report.error_with_help(
                name.span,
                format!("a condition cannot contain `{}`", sign.trim()),
                help.to_owned(),
            );
            return Vec::new();
        } else if !name.contains('|') {
            return vec![self.flag_or_fact(name)];
        }
        let parts = name.split('|').map(|part| Name { value: part.trim().into(), span: name.span });
        let (empty, parts): (Vec<_>, Vec<_>) = parts.partition(|part| part.is_empty());
        self.require(empty.is_empty(), name.span, || {
            "`|` needs a name on each side, as in `key|pick`".into()
        });
        parts.iter().map(|part| self.flag_or_fact(part)).collect()
    }

    pub fn condition(&mut self, requires: &[Name], unless: &[Name]) -> Condition {
        let written_at = WrittenAt(requires.iter().chain(unless).next().map(|name| name.span));
        let mut condition = Condition { written_at, ..Condition::default() };
        for name in requires {
            match self.either_of(name)[..] {
                [only] => condition.requires.push(only),
                ref several => condition.any_of.push(several.to_vec()),
            }
        }
        condition.unless.extend(unless.iter().flat_map(|name| self.either_of(name)));
        if let Some(last) = requires.iter().chain(unless).skip(1).last() {
            self.flag_table.compound.push((condition.clone(), last.span));
        }
        condition
    }

    pub fn texts(&mut self, entries: &[TextEntry], context: &str) -> Vec<Conditional<Phrase>> {
        let text = |TextEntry(entry): &TextEntry| Conditional {
            condition: self.condition(&entry.requires, &entry.unless),
            value: self.phrase(&entry.text, context),
        };
        entries.iter().map(text).collect()
    }

    /// Records a list of which only the first entry that holds is used, to be checked once the facts are known.
    pub fn add_alternatives(&mut self, list: impl IntoIterator<Item = Alternative>) {
        self.flag_table.alternatives.push(Vec::from_iter(list));
    }

    /// Reads the conditions of a list in which the first entry that holds is used. An entry that can never be the
    /// first gets the `warning`.
    pub fn first_that_holds<'a>(
        &mut self,
        entries: impl Iterator<Item = (&'a [Name], &'a [Name], Span)>,
        warning: &'static str,
    ) -> Vec<Condition> {
        let alternative = |(requires, unless, span): (&[Name], &[Name], Span)| Alternative {
            condition: self.condition(requires, unless),
            span: requires.iter().chain(unless).next().map_or(span, |name| name.span),
            if_hidden: (warning, "only the first that holds is used, so put this one before it"),
        };
        let list: Vec<_> = entries.map(alternative).collect();
        let conditions = list.iter().map(|entry| entry.condition.clone()).collect();
        self.add_alternatives(list);
        conditions
    }

    /// Works out what each fact stands for, and warns of each condition that can never take effect.
    pub fn resolve_conditions(&mut self, story: &mut Story) {
        let mentions = std::mem::take(&mut self.flag_table.facts);
        let facts = mentions.iter().filter_map(|(id, name)| Some((*id, self.fact(story, name)?))).collect();
        for (condition, span) in &self.flag_table.compound {
            if let Some(reason) = contradiction(condition, &facts, &self.flag_table.names) {
                self.report.warn(*span, format!("{reason}, so this condition can never hold"), None);
            }
        }
        for list in &self.flag_table.alternatives {
            for (index, entry) in list.iter().enumerate() {
                if is_hidden(&entry.condition, &list[..index], &facts) {
                    self.report.warn(entry.span, entry.if_hidden.0, entry.if_hidden.1.to_owned());
                }
            }
        }
        (story.facts, story.tested_flags) = (facts, std::mem::take(&mut self.flag_table.tested));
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
        let item_id = |reader: &mut Self, item: &str| {
            let id = reader.find(&story.items, &part(item), "item")?;
            reader.require(story.items[id].level_gain.is_none(), name.span, || {
                "a condition cannot test a `level_choice`".into()
            });
            Some(id)
        };
        Some(match name.split(':').collect::<Vec<_>>()[..] {
            ["done", quest] => Fact::Done(self.find(&story.quests, &part(quest), "quest")?),
            ["failed", quest] => Fact::Failed(self.find(&story.quests, &part(quest), "quest")?),
            ["active", quest] => Fact::Active(self.find(&story.quests, &part(quest), "quest")?),
            ["has", item] => Fact::Has(item_id(self, item)?, 1),
            ["has", item, count] => Fact::Has(item_id(self, item)?, number(self, count, u16::MAX.into())?),
            ["level", level] => Fact::Level(number(self, level, limits::HERO_LEVEL)?),
            _ => {
                let message = format!("`{}` is neither a flag nor a test of the story", name.value);
                self.report.error_with_help(name.span, message, FACT_FORMS.to_owned());
                return None;
            }
        })
    }
}

/// Whether one of the `earlier` entries holds whenever `condition` does.
fn is_hidden(condition: &Condition, earlier: &[Alternative], facts: &BTreeMap<FlagId, Fact>) -> bool {
    /// Entries and names are compared in pairs, so only this many of each are.
    const MOST_COMPARED: usize = 100;
    let implies =
        |a: FlagId, b: FlagId| a == b || facts.get(&a).zip(facts.get(&b)).is_some_and(|(a, &b)| a.implies(b));
    // The flags that must be set or clear if `condition` holds and no earlier entry does.
    let mut known = condition.clone();
    known.requires.truncate(MOST_COMPARED);
    known.unless.truncate(MOST_COMPARED);
    for Alternative { condition: other, .. } in earlier.iter().take(MOST_COMPARED) {
        if !other
            .any_of
            .iter()
            .all(|need| known.any_of.contains(need) || need.iter().any(|flag| known.requires.contains(flag)))
        {
            continue;
        }
        // The names that may keep `other` from holding.
        let may_be_clear = |&&flag: &&FlagId| !known.requires.iter().any(|&set| implies(set, flag));
        let may_be_set = |&&flag: &&FlagId| !known.unless.iter().any(|&clear| implies(flag, clear));
        let clear: Vec<_> = other.requires.iter().filter(may_be_clear).take(2).collect();
        let set: Vec<_> = other.unless.iter().filter(may_be_set).take(2).collect();
        match (&clear[..], &set[..]) {
            ([], []) => return true,
            ([only], []) => known.unless.push(**only),
            ([], [only]) => known.requires.push(**only),
            _ => {}
        }
    }
    false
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
