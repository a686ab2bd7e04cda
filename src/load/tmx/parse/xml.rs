//! Reads XML into a tree of elements.

use roxmltree::{Document, Node, ParsingOptions};

use super::element::Element;
use crate::{
    limits,
    source::{At, SourceId, Span},
};

/// Deeper elements are dropped, to bound recursion. The margin is for what the deepest group may hold.
const DEEPEST: usize = limits::NESTING + 16;

pub(super) fn parse(text: &str, source: SourceId) -> Result<Element, (Span, String)> {
    let refuse = |at: usize, message: String| Err((source.span(at..at), message));
    if let Some(at) = text.find("<!ENTITY") {
        return refuse(at, "XML entities are not supported; save the file again from Tiled".into());
    }
    if let Some(tag) = text.split('<').find(|tag| tag.matches('=').count() > limits::ATTRIBUTES) {
        let at = tag.as_ptr().addr() - text.as_ptr().addr();
        return refuse(at, format!("this element passes the limit of {} attributes", limits::ATTRIBUTES));
    }
    // Maps from before Tiled 1.0 name a DTD.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    match Document::parse_with_options(text, options) {
        Ok(document) => Ok(convert(document.root_element(), source, 0)),
        Err(error) => {
            let line = match error {
                roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode => usize::MAX,
                _ => error.pos().row as usize,
            };
            let at = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
            refuse(at, format!("this is not well-formed XML: {error}"))
        }
    }
}

fn convert(node: Node, source: SourceId, depth: usize) -> Element {
    let (name, start) = (node.tag_name().name(), node.range().start);
    let at = |text: &str, bytes| At { value: text.into(), span: source.span(bytes) };
    let children = node.children().filter(|child| child.is_element() && depth < DEEPEST);
    let texts = node.children().filter(Node::is_text).filter_map(|text| Some((text.text()?, text.range())));
    Element {
        name: name.into(),
        span: source.span(start..start + 1 + name.len()),
        attributes: node.attributes().map(|one| (one.name().into(), at(one.value(), one.range()))).collect(),
        children: children.map(|child| convert(child, source, depth + 1)).collect(),
        texts: texts
            .filter(|(text, _)| !text.trim().is_empty())
            .map(|(text, bytes)| at(text, bytes))
            .collect(),
    }
}
