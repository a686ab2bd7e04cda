//! Follows the references in a world's interface text as the game will, and warns of each that would be shown raw.

use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::ast::{
    Attribute, CallArguments, Entry, Expression, Identifier, InlineExpression, Pattern, PatternElement,
};

use crate::source::{Report, SourceId, Span};

/// Fluent stops formatting a message after this many `{ }`, counting those in what it refers to.
const MOST_PLACEABLES: usize = 100;

/// The variables that the game fills with text, which `NUMBER` cannot format.
const TEXT_VARIABLES: &[&str] = &[
    "change", "cursor", "door", "file", "fixup", "from", "item", "key", "language", "link", "mean", "name",
    "place", "power", "quest", "reason", "reply", "scene", "scenes", "target", "time", "to", "who", "worst",
];

/// A parsed Fluent file.
pub(super) struct Fluent<'a> {
    /// `None` for a built-in file.
    pub source: Option<SourceId>,
    pub text: &'a str,
    pub entries: Vec<Entry<&'a str>>,
}

impl<'a> Fluent<'a> {
    /// The keys of its messages.
    pub fn keys(&self) -> impl Iterator<Item = &'a str> {
        self.definitions().filter(|it| !it.is_term).map(|it| it.name)
    }

    /// Where a name is written, if it is in this file. The syntax tree has no positions, but its names are slices
    /// of the text.
    pub fn span_of(&self, name: &str) -> Option<Span> {
        let start = name.as_ptr().addr().checked_sub(self.text.as_ptr().addr())?;
        Some(self.source.filter(|_| start < self.text.len())?.span(start..start + name.len()))
    }

    fn definitions(&self) -> impl Iterator<Item = Definition<'_, 'a>> {
        self.entries.iter().filter_map(|entry| {
            let (id, is_term, value, attributes) = match entry {
                Entry::Message(message) => (&message.id, false, message.value.as_ref(), &message.attributes),
                Entry::Term(term) => (&term.id, true, Some(&term.value), &term.attributes),
                _ => return None,
            };
            Some(Definition { name: id.name, is_term, value, attributes })
        })
    }
}

/// A message or a term.
#[derive(Clone, Copy)]
struct Definition<'f, 'a> {
    /// Without a term's `-`.
    name: &'a str,
    is_term: bool,
    value: Option<&'f Pattern<&'a str>>,
    attributes: &'f [Attribute<&'a str>],
}

/// A name as it is written in a reference.
fn written(name: &str, is_term: bool) -> String {
    if is_term { format!("-{name}") } else { name.to_owned() }
}

/// Checks `file`, which the game lays over `fallbacks`, and those over the built-in `english`.
pub(super) fn check_references<'f, 'a>(
    report: &mut Report,
    english: &'f Fluent<'a>,
    fallbacks: impl Iterator<Item = &'f Fluent<'a>>,
    file: &'f Fluent<'a>,
) {
    let files: Vec<_> = [english].into_iter().chain(fallbacks).chain([file]).collect();
    let definitions: BTreeMap<_, _> =
        files.iter().flat_map(|file| file.definitions()).map(|it| (it.name, it)).collect();
    let names = definitions.values().map(|it| written(it.name, it.is_term)).collect();
    let mut walk = Walk { report, files, definitions, names, followed: BTreeMap::new(), depth: 0 };

    let originals: BTreeMap<_, _> = english.definitions().map(|it| (it.name, it)).collect();
    let mut seen = BTreeSet::new();
    for own in file.definitions() {
        let (Some(span), name) = (file.span_of(own.name), own.name) else { continue };
        if !seen.insert(name) {
            walk.report.warn(
                span,
                format!("the name `{name}` is given twice, and only the last is used"),
                None,
            );
        }
        let Some(original) = originals.get(name).and_then(|original| original.value) else { continue };
        if own.is_term {
            let message = format!("the term `-{name}` takes the place of the game's message `{name}`");
            walk.report.warn(span, message, "give the term another name".to_owned());
            continue;
        }
        let scope = Scope { name, is_term: false, variables: variables(original) };
        if own.value.is_some_and(|value| walk.follow(value, &scope, span) > Some(MOST_PLACEABLES)) {
            let message =
                format!("`{name}` has more than {MOST_PLACEABLES} `{{ }}` with all that it refers to");
            walk.report.warn(span, message, None);
        }
    }

    // A message of the world's own is sound if some other refers to it.
    let patterns = walk.files.iter().flat_map(|file| file.definitions()).filter_map(|it| it.value);
    let referred_to: BTreeSet<_> = patterns
        .flat_map(expressions)
        .filter_map(
            |it| if let InlineExpression::MessageReference { id, .. } = it { Some(id.name) } else { None },
        )
        .collect();
    for key in file.keys().filter(|key| !originals.contains_key(key) && !referred_to.contains(key)) {
        let help = walk.report.suggest(key, english.keys());
        walk.report.warn(
            file.span_of(key).unwrap_or_default(),
            format!("the game has no message `{key}`"),
            help,
        );
    }
}

/// Every selector and placeable in a pattern, without following references.
fn expressions<'f, 'a>(pattern: &'f Pattern<&'a str>) -> Vec<&'f InlineExpression<&'a str>> {
    let of_one = |expression: &'f Expression<&'a str>| match expression {
        Expression::Inline(inline) => vec![inline],
        Expression::Select { selector, variants } => {
            variants.iter().flat_map(|variant| expressions(&variant.value)).chain([selector]).collect()
        }
    };
    placeables(pattern).flat_map(of_one).collect()
}

fn placeables<'f, 'a>(pattern: &'f Pattern<&'a str>) -> impl Iterator<Item = &'f Expression<&'a str>> {
    pattern.elements.iter().filter_map(|element| match element {
        PatternElement::Placeable { expression } => Some(expression),
        PatternElement::TextElement { .. } => None,
    })
}

/// The variables that the game gives to a message, which are those that its built-in text uses.
fn variables<'a>(original: &Pattern<&'a str>) -> BTreeSet<&'a str> {
    let mut pending = expressions(original);
    let mut variables = BTreeSet::new();
    while let Some(expression) = pending.pop() {
        match expression {
            InlineExpression::VariableReference { id } => _ = variables.insert(id.name),
            InlineExpression::FunctionReference { arguments, .. } => pending.extend(&arguments.positional),
            _ => {}
        }
    }
    variables
}

/// The message that the game asked for, or the term that is being formatted, with the variables that it is given.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Scope<'a> {
    name: &'a str,
    is_term: bool,
    variables: BTreeSet<&'a str>,
}

/// The methods return the most placeables that formatting could expand. A problem in built-in text is reported at
/// `from`, the last reference that was followed in the world's own files.
struct Walk<'r, 'f, 'a> {
    report: &'r mut Report,
    files: Vec<&'f Fluent<'a>>,
    /// Fluent keeps messages and terms in one table, so a later one of either kind replaces an earlier one.
    definitions: BTreeMap<&'a str, Definition<'f, 'a>>,
    /// The name of each definition, as a reference writes it.
    names: Vec<String>,
    /// The placeables of each pattern that has been followed in a scope. `None` while it is being followed.
    followed: BTreeMap<(*const Pattern<&'a str>, Scope<'a>), Option<usize>>,
    depth: usize,
}

impl<'f, 'a> Walk<'_, 'f, 'a> {
    fn place(&self, name: &str, from: Span) -> Span {
        self.files.iter().find_map(|file| file.span_of(name)).unwrap_or(from)
    }

    /// Returns `None` if the pattern has led back to itself.
    fn follow(&mut self, pattern: &'f Pattern<&'a str>, scope: &Scope<'a>, from: Span) -> Option<usize> {
        let key = (std::ptr::from_ref(pattern), scope.clone());
        if let Some(&known) = self.followed.get(&key) {
            return known;
        }
        self.followed.insert(key.clone(), None);
        let count = Some(self.pattern(pattern, scope, from));
        self.followed.insert(key, count);
        count
    }

    fn pattern(&mut self, pattern: &'f Pattern<&'a str>, scope: &Scope<'a>, from: Span) -> usize {
        let count: usize = placeables(pattern).map(|it| 1 + self.expression(it, scope, from)).sum();
        count.min(MOST_PLACEABLES + 1)
    }

    fn expression(&mut self, expression: &'f Expression<&'a str>, scope: &Scope<'a>, from: Span) -> usize {
        let (selector, variants) = match expression {
            Expression::Inline(inline) => return self.inline(inline, scope, from),
            Expression::Select { selector, variants } => (selector, variants),
        };
        // A term may choose by a variable that only some references give it.
        let is_optional = scope.is_term && matches!(selector, InlineExpression::VariableReference { .. });
        let selector = if is_optional { 0 } else { self.inline(selector, scope, from) };
        selector + variants.iter().map(|it| self.pattern(&it.value, scope, from)).max().unwrap_or(0)
    }

    fn inline(&mut self, inline: &'f InlineExpression<&'a str>, scope: &Scope<'a>, from: Span) -> usize {
        if self.depth > MOST_PLACEABLES {
            return MOST_PLACEABLES;
        }
        self.depth += 1;
        let count = match inline {
            InlineExpression::StringLiteral { .. } | InlineExpression::NumberLiteral { .. } => 0,
            InlineExpression::Placeable { expression } => self.expression(expression, scope, from),
            InlineExpression::VariableReference { id } => {
                self.variable(id.name, scope, from);
                0
            }
            InlineExpression::FunctionReference { id, arguments } => {
                self.function(id.name, arguments, scope, from)
            }
            InlineExpression::MessageReference { id, attribute } => {
                self.reference(id.name, false, attribute.as_ref(), scope, from)
            }
            InlineExpression::TermReference { id, attribute, arguments } => {
                let variables = arguments.iter().flat_map(|it| &it.named).map(|it| it.name.name).collect();
                let scope = Scope { name: id.name, is_term: true, variables };
                self.reference(id.name, true, attribute.as_ref(), &scope, from)
            }
        };
        self.depth -= 1;
        count
    }

    fn variable(&mut self, name: &str, scope: &Scope, from: Span) {
        if scope.variables.contains(name) {
            return;
        }
        let (owner, suggestion) = (scope.name, self.report.suggest(name, scope.variables.iter().copied()));
        let (message, help) = if scope.is_term {
            let help = format!(
                r#"a term has only the variables that are passed to it, as in `-{owner}({name}: "...")`"#
            );
            (format!("the term `-{owner}` is not given `${name}`"), suggestion.or(Some(help)))
        } else {
            (format!("`{owner}` has no variable `${name}`"), suggestion)
        };
        self.report.warn(self.place(name, from), message, help);
    }

    fn function(
        &mut self,
        name: &str,
        arguments: &'f CallArguments<&'a str>,
        scope: &Scope<'a>,
        from: Span,
    ) -> usize {
        let is_number = match arguments.positional.first() {
            Some(InlineExpression::VariableReference { id }) => {
                scope.is_term || !TEXT_VARIABLES.contains(&id.name)
            }
            Some(InlineExpression::NumberLiteral { .. } | InlineExpression::FunctionReference { .. }) => true,
            _ => false,
        };
        let span = self.place(name, from);
        if name != "NUMBER" {
            self.report.warn(
                span,
                format!("there is no function `{name}`"),
                "the only one is `NUMBER`".to_owned(),
            );
        } else if !is_number {
            self.report.warn(span, "`NUMBER` needs a number, and this is not one", None);
        }
        arguments.positional.iter().map(|argument| self.inline(argument, scope, from)).sum()
    }

    fn reference(
        &mut self,
        name: &str,
        is_term: bool,
        attribute: Option<&Identifier<&str>>,
        scope: &Scope<'a>,
        from: Span,
    ) -> usize {
        let (span, shown) = (self.place(name, from), written(name, is_term));
        let Some(&target) = self.definitions.get(name).filter(|it| it.is_term == is_term) else {
            let help = self.report.suggest(&shown, self.names.iter().map(String::as_str));
            let noun = if is_term { "term" } else { "message" };
            self.report.warn(
                span,
                format!("there is no {noun} `{shown}`, so the player sees its name in braces"),
                help,
            );
            return 0;
        };
        let pattern = attribute.map_or(target.value, |wanted| {
            let found = target.attributes.iter().find(|it| it.id.name == wanted.name);
            if found.is_none() {
                self.report.warn(span, format!("`{shown}` has no attribute `{}`", wanted.name), None);
            }
            found.map(|it| &it.value)
        });
        pattern.map_or(Some(0), |pattern| self.follow(pattern, scope, span)).unwrap_or_else(|| {
            self.report.warn(span, format!("`{shown}` refers to itself"), None);
            0
        })
    }
}
