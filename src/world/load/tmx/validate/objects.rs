//! Validates objects and their templates.

use super::{
    Validator,
    rules::{ID, OPACITY, Rule, Rules, SWITCH},
    tilesets::{FLIPS, TilesetList},
    xml::{Element, Tag},
};
use crate::world::{limits, source::At};

/// How far from the origin an object may be, in the map's pixels.
const FAR: f32 = 1e7;

const OBJECT: Rules = &[
    ("name", Rule::Text),
    ("gid", ID),
    ("x", Rule::Number(-FAR, FAR)),
    ("y", Rule::Number(-FAR, FAR)),
    ("width", Rule::Number(0.0, FAR)),
    ("height", Rule::Number(0.0, FAR)),
    ("rotation", Rule::Number(-3600.0, 3600.0)),
    ("opacity", OPACITY),
    ("visible", SWITCH),
];

impl Validator<'_> {
    /// An object that is left out for an error is excused, so that references to it are not reported too.
    pub(super) fn object(&mut self, element: Element, palette: &TilesetList) -> Option<Tag> {
        let tag = self.plain_object(element, palette).and_then(|tag| match element.attribute("template") {
            Some(path) => Some(tag.with("template", self.template(element, path)?)),
            None => Some(tag),
        });
        if tag.is_none() {
            self.reader.excuse(element.node.attribute("name").unwrap_or_default());
        }
        tag
    }

    fn plain_object(&mut self, element: Element, palette: &TilesetList) -> Option<Tag> {
        let id = self.locations.add("", element.span_of("name"));
        let tag = self.copy(element, Tag::new("object").with("id", id), OBJECT);
        let gid = tag.get("gid").unwrap_or(0);
        self.reader.require(palette.has(gid), element.span_of("gid"), || {
            format!("unknown tile id {}", gid & !FLIPS)
        })?;
        let tag = self.copy_properties(element, tag);
        let mut shapes = element.children().filter_map(|child| {
            let known = ["ellipse", "capsule", "point", "text", "polygon", "polyline"];
            Some((child, known.into_iter().find(|&name| name == child.name())?))
        });
        Some(match shapes.next() {
            Some((shape, name @ ("polygon" | "polyline"))) => {
                tag.holding([Tag::new(name).with("points", self.points(shape)?)])
            }
            Some((_, name)) => tag.holding([Tag::new(name)]),
            None => tag,
        })
    }

    fn points(&mut self, shape: Element) -> Option<String> {
        let text = self.required(shape, "points")?;
        let is_number = |text: &str| text.parse::<f32>().is_ok_and(|number| number.abs() <= FAR);
        let is_point = |text: &&str| text.split_once(',').is_some_and(|(x, y)| is_number(x) && is_number(y));
        let points: Vec<&str> = text.split_whitespace().take(limits::POLYGON + 1).collect();
        self.reader.require(
            (1..=limits::POLYGON).contains(&points.len()) && points.iter().all(is_point),
            text.span,
            || format!("`points` must be from 1 to {} pairs such as `32,-16`", limits::POLYGON),
        )?;
        Some(points.join(" "))
    }

    /// The name of the template's copy.
    fn template(&mut self, user: Element, path: At<&str>) -> Option<usize> {
        let file = user.file.sibling(&path);
        let source = self.reader.report.read_text(&file, Some(path.span))?;
        if !self.templates.contains_key(&source) {
            let copy = self.visit(&file, source, "template", Self::template_file).map(|tag| self.keep(&tag));
            self.templates.insert(source, copy);
        }
        self.templates[&source]
    }

    fn template_file(&mut self, element: Element) -> Option<Tag> {
        // The `tiled` crate takes this for granted, as Tiled writes nothing else.
        for (index, tileset) in element.all("tileset").enumerate() {
            self.reader.require(
                index == 0 && tileset.node.attribute("firstgid") == Some("1"),
                tileset.span(),
                || "a template may have one tileset, with a `firstgid` of 1".into(),
            )?;
        }
        let palette = self.palette(element)?;
        let object = element.child("object");
        self.reader.require(object.is_some(), element.span(), || "this template has no <object>".into());
        let object = object?;
        self.reader.require(object.attribute("template").is_none(), object.span_of("template"), || {
            "a template cannot itself use a template".into()
        })?;
        Some(Tag::new("template").holding(palette.tags()).holding([self.plain_object(object, &palette)?]))
    }
}
