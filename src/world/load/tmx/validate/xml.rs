//! Reads XML with the position of each element, and writes the clean copy.

use std::fmt::{self, Display};

use roxmltree::{Document, Node, ParsingOptions};

use crate::world::source::{At, FileRef, Report, SourceId, Span};

/// Limited because the parser's time is quadratic in the attributes of one element.
const MOST_ATTRIBUTES: usize = 1000;

/// Parses a file that must have `<root>` as its outermost element.
pub(super) fn parse<'a>(
    report: &mut Report,
    source: SourceId,
    text: &'a str,
    root: &str,
) -> Option<Document<'a>> {
    let mut refuse = |at: usize, message: String, help: Option<&str>| {
        report.error_with_help(source.span(at..at), message, help.map(str::to_owned));
        None
    };
    if text.trim_start().starts_with('{') {
        let help = "in Tiled, use File > Save As to make a .tmx map, a .tsx tileset or a .tx template";
        return refuse(
            0,
            "Tiled's JSON files (.tmj, .tsj, .tj and .world) are not supported".into(),
            Some(help),
        );
    }
    if let Some(at) = text.find("<!ENTITY") {
        return refuse(at, "XML entities are not supported".into(), Some("save the file again from Tiled"));
    }
    if let Some(tag) = text.split('<').find(|tag| tag.matches('=').count() > MOST_ATTRIBUTES) {
        let at = tag.as_ptr().addr() - text.as_ptr().addr();
        return refuse(at, format!("this element passes the limit of {MOST_ATTRIBUTES} attributes"), None);
    }
    // Maps from before Tiled 1.0 name a DTD.
    match Document::parse_with_options(text, ParsingOptions { allow_dtd: true, ..ParsingOptions::default() })
    {
        Ok(document) if document.root_element().has_tag_name(root) => Some(document),
        Ok(document) => {
            let found = document.root_element();
            let message =
                format!("this file holds a <{}>, where a <{root}> is needed", found.tag_name().name());
            refuse(found.range().start, message, None)
        }
        Err(error) => {
            let line = match error {
                roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode => usize::MAX,
                _ => error.pos().row as usize,
            };
            let at = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
            refuse(at, format!("this is not well-formed XML: {error}"), None)
        }
    }
}

/// An element of a file that a [`Report`] has read.
#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    pub node: Node<'a, 'a>,
    pub source: SourceId,
    pub file: &'a FileRef,
}

impl<'a> Element<'a> {
    pub fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    pub fn span(self) -> Span {
        let start = self.node.range().start;
        self.source.span(start..start + 1 + self.name().len())
    }

    pub fn attribute(self, name: &str) -> Option<At<&'a str>> {
        let attribute = self.node.attribute_node(name)?;
        Some(At { value: attribute.value(), span: self.source.span(attribute.range()) })
    }

    /// Where an attribute is, or else the element.
    pub fn span_of(self, attribute: &str) -> Span {
        self.attribute(attribute).map_or(self.span(), |attribute| attribute.span)
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    pub fn all(self, name: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.name() == name)
    }

    pub fn child(self, name: &str) -> Option<Self> {
        self.all(name).next()
    }

    /// Each run of text directly inside it.
    pub fn texts(self) -> impl Iterator<Item = At<&'a str>> {
        let texts = self.node.children().filter(Node::is_text);
        texts.map(move |node| At {
            value: node.text().unwrap_or_default(),
            span: self.source.span(node.range()),
        })
    }
}

/// An element of the clean copy.
pub(super) struct Tag {
    name: &'static str,
    attributes: Vec<(&'static str, String)>,
    pub content: String,
}

impl Tag {
    pub fn new(name: &'static str) -> Self {
        Self { name, attributes: Vec::new(), content: String::new() }
    }

    pub fn with(mut self, name: &'static str, value: impl Display) -> Self {
        self.attributes.retain(|&(other, _)| other != name);
        self.attributes.push((name, value.to_string()));
        self
    }

    pub fn get<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.attributes.iter().find(|&&(other, _)| other == name)?.1.parse().ok()
    }

    pub fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.content.extend(children.into_iter().map(|child| child.to_string()));
        self
    }
}

impl Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}", self.name)?;
        for (name, value) in &self.attributes {
            write!(
                f,
                " {name}=\"{}\"",
                value.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
            )?;
        }
        // The `tiled` crate takes the end tag of an external tileset for the map's.
        if self.content.is_empty() {
            f.write_str("/>")
        } else {
            write!(f, ">{}</{}>", self.content, self.name)
        }
    }
}
