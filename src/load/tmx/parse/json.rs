//! Reads Tiled's JSON into the same tree of elements that its XML gives.
//!
//! `serde_json` has no spans, but it reads one byte at a time, so the count of bytes read is its position.

use std::{cell::Cell, collections::BTreeMap, fmt, io};

use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::element::Element;
use crate::source::{At, SourceId, Span};

/// The root element is named by its `type`, or `root` if it has none.
pub(super) fn parse(text: &str, source: SourceId, root: &str) -> Result<Element, (Span, String)> {
    let input = Input { text, source, position: Cell::new(0) };
    let mut holder = Element::new("", source.span(0..0));
    let mut deserializer = serde_json::Deserializer::from_reader(&input);
    let seed = Value { input: &input, parent: &mut holder, key: root, span: input.last(0), list: None };
    let parsed = seed.deserialize(&mut deserializer).and_then(|()| deserializer.end());
    parsed.map_err(|error| {
        let at = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        (source.span(at..at), format!("this JSON cannot be read: {error}"))
    })?;
    let mut element = holder.children.pop().unwrap_or(holder);
    if let Some(kind) = take(&mut element, "type") {
        element.name = kind.value;
    }
    Ok(element)
}

struct Input<'a> {
    text: &'a str,
    source: SourceId,
    position: Cell<usize>,
}

impl Input<'_> {
    /// The last `length` bytes that were read.
    fn last(&self, length: usize) -> Span {
        self.source.span(self.position.get().saturating_sub(length)..self.position.get())
    }
}

impl io::Read for &Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = (&self.text.as_bytes()[self.position.get()..]).read(buffer)?;
        self.position.update(|position| position + length);
        Ok(length)
    }
}

/// Adds the value of `key` to `parent`: an object as a child, and anything else as an attribute.
struct Value<'a> {
    input: &'a Input<'a>,
    parent: &'a mut Element,
    key: &'a str,
    span: Span,
    /// Inside an array, its plain values so far, with commas between them.
    list: Option<&'a mut String>,
}

impl Value<'_> {
    /// Adds each entry to the tile that has its key as an id.
    fn add_tiles_by_id<'de, A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let Self { input, parent, key, .. } = self;
        let tiles = parent.children.extract_if(.., |child| &*child.name == "tile");
        let mut tiles: BTreeMap<_, _> =
            tiles.map(|tile| (tile.field("id").text.unwrap_or_default().to_owned(), tile)).collect();
        while let Some(id) = entries.next_key::<String>()? {
            let span = input.last(id.len() + 2);
            let mut holder = Element::new("tile", span);
            let key = if key == "tiles" { "tile" } else { "properties" };
            entries.next_value_seed(Value { input, parent: &mut holder, key, span, list: None })?;
            let part = if key == "tile" { holder.children.pop().unwrap_or(holder) } else { holder };
            let attributes = vec![("id".into(), At { value: id.as_str().into(), span })];
            let tile = tiles.entry(id).or_insert(Element { attributes, ..Element::new("tile", span) });
            tile.attributes.extend(part.attributes);
            tile.children.extend(part.children);
        }
        parent.children.extend(tiles.into_values());
        Ok(())
    }

    fn add(self, value: impl fmt::Display) {
        if let Some(list) = self.list {
            list.push_str(&value.to_string());
            list.push(',');
        } else {
            self.parent
                .attributes
                .push((self.key.into(), At { value: value.to_string().into(), span: self.span }));
        }
    }
}

/// Fills the element of a custom property, or of an item or a member within one, from its value.
struct Custom<'a> {
    input: &'a Input<'a>,
    element: &'a mut Element,
    span: Span,
    /// An item of a list is an object that holds a `type` and a `value`. Any other object is a class.
    is_item: bool,
}

impl Custom<'_> {
    fn add(self, value: impl fmt::Display) {
        self.element
            .attributes
            .push(("value".into(), At { value: value.to_string().into(), span: self.span }));
    }
}

macro_rules! seed_from_visitor {
    ($($visitor:ident),*) => {
        $(impl<'de> DeserializeSeed<'de> for $visitor<'_> {
            type Value = ();

            fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
                deserializer.deserialize_any(self)
            }
        })*
    };
}

seed_from_visitor!(Value, Custom);

/// The part of a visitor that passes each plain value to `add`, and skips `null`.
macro_rules! visit_plain_values {
    () => {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a value")
        }

        fn visit_unit<E: Error>(self) -> Result<(), E> {
            Ok(())
        }

        visit_plain_values!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);
    };
    ($($method:ident: $type:ty),*) => {
        $(fn $method<E: Error>(self, value: $type) -> Result<(), E> {
            self.add(value);
            Ok(())
        })*
    };
}

impl<'de> Visitor<'de> for Custom<'_> {
    visit_plain_values!();

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let Self { input, span, .. } = self;
        loop {
            let mut item = Element::new("item", span);
            if items.next_element_seed(Custom { input, element: &mut item, span, is_item: true })?.is_none() {
                return Ok(());
            }
            self.element.children.push(item);
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let Self { input, element, is_item, .. } = self;
        let mut members = Element::new("properties", self.span);
        while let Some(key) = entries.next_key::<String>()? {
            let span = input.last(key.len() + 2);
            if !is_item {
                let mut member = Element::new("property", span);
                member.attributes.push(("name".into(), At { value: key.into(), span }));
                entries.next_value_seed(Custom { input, element: &mut member, span, is_item })?;
                members.children.push(member);
            } else if key == "value" {
                entries.next_value_seed(Custom { input, element, span, is_item: false })?;
            } else {
                entries.next_value::<IgnoredAny>()?;
            }
        }
        element.children.extend((!is_item).then_some(members));
        Ok(())
    }
}

impl<'de> Visitor<'de> for Value<'_> {
    visit_plain_values!();

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let Self { input, parent, key, span, .. } = self;
        let mut list = String::new();
        while items.next_element_seed(Value { input, parent, key, span, list: Some(&mut list) })?.is_some() {}
        if !list.is_empty() {
            // The list is not a copy of the file's text, so no position within it is known.
            Value { input, parent, key, span: span.part(0..0), list: None }.add(list);
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let input = self.input;
        // Up to Tiled 1.1, properties are an object by name, and tiles and their properties are objects by tile id.
        match self.key {
            "properties" if self.list.is_none() => {
                return Custom { input, element: self.parent, span: self.span, is_item: false }
                    .visit_map(entries);
            }
            "tiles" | "tileproperties" if self.list.is_none() => return self.add_tiles_by_id(entries),
            "propertytypes" | "tilepropertytypes" => return IgnoredAny.visit_map(entries).map(drop),
            _ => {}
        }
        let mut element = Element::new(self.key, input.last(1));
        while let Some(key) = entries.next_key::<String>()? {
            let span = input.last(key.len() + 2);
            if self.key == "properties" && key == "value" {
                entries.next_value_seed(Custom { input, element: &mut element, span, is_item: false })?;
            } else {
                entries.next_value_seed(Value {
                    input,
                    parent: &mut element,
                    key: &key,
                    span,
                    list: None,
                })?;
            }
        }
        self.parent.children.push(as_in_xml(element));
        Ok(())
    }
}

/// Renames an element that is named by its JSON key, and moves its values to where XML has them.
fn as_in_xml(mut element: Element) -> Element {
    let span = element.span;
    if let Some(source) = take(&mut element, "image") {
        let mut image = Element::new("image", source.span);
        image.attributes.push(("source".into(), source));
        image
            .attributes
            .extend(take(&mut element, "transparentcolor").map(|colour| ("trans".into(), colour)));
        element.children.push(image);
    }
    let tiles = take(&mut element, "data");
    element.texts.extend(tiles);
    match &*element.name {
        "tilesets" | "tiles" | "chunks" | "objects" => {
            element.name = element.name.trim_end_matches('s').into();
        }
        "layers" => element.name = take(&mut element, "type").map(|kind| kind.value).unwrap_or_default(),
        // JSON has an array of items where XML has one element round them.
        holder @ ("properties" | "animation") => {
            let holder = Element::new(holder, span);
            element.name = if &*holder.name == "animation" { "frame" } else { "property" }.into();
            return Element { children: vec![element], ..holder };
        }
        _ => {}
    }
    match &*element.name {
        "tilelayer" => move_data(&mut element),
        "object" => move_shape(&mut element),
        _ => {}
    }
    element
}

fn move_data(layer: &mut Element) {
    let mut data = Element::new("data", layer.texts.first().map_or(layer.span, |text| text.span));
    let encoding = take(layer, "encoding").unwrap_or(At { value: "csv".into(), span: layer.span });
    data.attributes.push(("encoding".into(), encoding));
    data.attributes.extend(take(layer, "compression").map(|kind| ("compression".into(), kind)));
    data.texts = std::mem::take(&mut layer.texts);
    data.children = layer.children.extract_if(.., |child| &*child.name == "chunk").collect();
    layer.children.push(data);
    layer.name = "layer".into();
}

fn move_shape(object: &mut Element) {
    for name in ["ellipse", "capsule", "point"] {
        if object.field(name).text == Some("true") {
            object.children.push(Element::new(name, object.span));
        }
    }
    for name in ["polygon", "polyline"] {
        let pair =
            |point: Element| ["x", "y"].map(|axis| point.field(axis).text.unwrap_or_default()).join(",");
        let points: Vec<_> = object.children.extract_if(.., |child| &*child.name == name).map(pair).collect();
        if !points.is_empty() {
            let attributes =
                vec![("points".into(), At { value: points.join(" ").into(), span: object.span })];
            object.children.push(Element { attributes, ..Element::new(name, object.span) });
        }
    }
}

fn take(element: &mut Element, name: &str) -> Option<At<Box<str>>> {
    let index = element.attributes.iter().position(|(key, _)| &**key == name)?;
    Some(element.attributes.swap_remove(index).1)
}
