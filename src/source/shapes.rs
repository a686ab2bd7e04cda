//! Shows how a field is written, where a value in it has the wrong shape.

use super::{
    Span,
    explain::Explanation,
    tokens::{Kind, tokens},
};

/// Some fields, each as `PARENT.FIELD` or `FIELD`; an example of their value; and help.
const SHAPES: [(&[&str], &str, &str); 8] = [
    (
        &["say", "afterwards"],
        r#"[("speaker", "Some words.")]"#,
        r#"each line begins with who speaks it: an id, "hero", or "" for narration"#,
    ),
    (
        &["characters.says", "objects.says", "ending"],
        r#"["Some words."]"#,
        r#"these texts have no speaker; one may also be `{"en": "..."}` or `(text: "...", requires: [...])`"#,
    ),
    (&["replies"], r#"[(text: "Yes.", say: [...])]"#, "each reply is a topic with a `text`"),
    (
        &["topics"],
        r#"[(say: [("speaker", "Some words.")])]"#,
        "each topic is a set of fields in round brackets",
    ),
    (&["reward.items", "take"], r#"[("item", 3)]"#, "each item comes with its count"),
    (&["sells", "buys"], r#"[("item", 3)]"#, "each item comes with its price"),
    (&["drops"], r#"[("item", 0.5)]"#, "each item comes with its chance, from 0 to 1"),
    (&["toll"], r#"("item", 3)"#, "the item comes with its count"),
];

/// Rewords each error that is about the shape of a value in one of the fields above. `text` is the whole file.
pub(super) fn show_right_shapes(text: &str, errors: &mut [(Span, Explanation)]) {
    errors.sort_by_key(|&(span, _)| span);
    let mut tokens = tokens(text).peekable();
    // For each bracket that is open, the field in it whose value is being read.
    let (mut fields, mut last_word) = (Vec::new(), None);
    for (span, error) in errors.iter_mut().filter(|(_, error)| error.is_wrong_shape) {
        while let Some(token) = tokens.next_if(|token| token.start < span.range().start) {
            match (token.text, fields.last_mut()) {
                ("(" | "[" | "{", _) => fields.push(None),
                (")" | "]" | "}", _) => _ = fields.pop(),
                (":", Some(field)) => *field = last_word,
                (",", Some(field)) => *field = None,
                _ => {}
            }
            last_word = (token.kind == Kind::Word).then_some(token.text);
        }
        let mut outwards = fields.iter().rev().flatten();
        let Some(field) = outwards.next() else { continue };
        let path = format!("{}.{field}", outwards.next().unwrap_or(&""));
        if let Some((_, example, help)) =
            SHAPES.iter().find(|(names, ..)| names.contains(field) || names.contains(&path.as_str()))
        {
            (error.message, error.help) =
                (format!("`{field}` is written as `{example}`"), Some((*help).to_owned()));
        }
    }
}
