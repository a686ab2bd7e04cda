//! Reads objects and their templates.

use std::rc::Rc;

use glam::Vec2;

use super::{Parser, element::Element, properties};
use crate::{
    limits,
    load::tmx::model::{ID_BITS, Object, Shape, Tilesets},
    source::Span,
};

const FAR: f32 = limits::OBJECT_PIXELS;

impl Parser<'_> {
    /// An object that is left out for an error is excused, so that references to it are not reported too.
    pub(super) fn object(&mut self, element: &Element, tilesets: &Tilesets) -> Option<Object> {
        let field = element.field("template");
        let template = field.text.map_or(Some(Object::default()), |path| self.template(path, field.span));
        let object = template.and_then(|template| self.override_template(template, element, tilesets));
        if object.is_none() {
            self.reader.excuse(element.field("name").text.unwrap_or_default());
        }
        object
    }

    /// Reads an object. Whatever it does not set is taken from `base`.
    fn override_template(&mut self, base: Object, element: &Element, tilesets: &Tilesets) -> Option<Object> {
        let report = &mut self.reader.report;
        let mut number = |name, range| element.field(name).number(report, range);
        let position = ["x", "y"].map(|name| number(name, -FAR..=FAR).unwrap_or(0.0));
        let mut object = Object {
            position: position.into(),
            size: Vec2::new(
                number("width", 0.0..=FAR).unwrap_or(base.size.x),
                number("height", 0.0..=FAR).unwrap_or(base.size.y),
            ),
            rotation: number("rotation", -3600.0..=3600.0).unwrap_or(base.rotation),
            opacity: number("opacity", 0.0..=1.0).or(base.opacity),
            name: element.field("name").name(report).map_or(base.name, str::to_owned),
            class: element.class(report).unwrap_or(base.class),
            is_hidden: element.field("visible").switch(report).map_or(base.is_hidden, |is_shown| !is_shown),
            properties: properties::read(report, element).or(&base.properties),
            span: element.field("name").span,
            ..base
        };
        let gid = element.field("gid");
        if let Some(id) = gid.whole(report, 0..=u32::MAX).filter(|id| id & ID_BITS != 0) {
            object.tile = tilesets.tile(id);
            self.reader
                .require(object.tile.is_some(), gid.span, || format!("unknown tile id {}", id & ID_BITS))?;
        }
        for child in &element.children {
            object.shape = match &*child.name {
                "ellipse" => Shape::Ellipse,
                "capsule" => Shape::Capsule,
                "point" => Shape::Point,
                "text" => Shape::Text,
                "polygon" => Shape::Polygon(self.points(child)?),
                "polyline" => Shape::Polyline(self.points(child)?),
                _ => continue,
            };
        }
        Some(object)
    }

    fn points(&mut self, shape: &Element) -> Option<Rc<[Vec2]>> {
        let field = shape.required(&mut self.reader.report, "points");
        let number = |text: &str| text.parse::<f32>().ok().filter(|number| number.abs() <= FAR);
        let point =
            |text: &str| text.split_once(',').and_then(|(x, y)| Some(Vec2::new(number(x)?, number(y)?)));
        let points: Option<Rc<[Vec2]>> =
            field.text?.split_whitespace().take(limits::POLYGON + 1).map(point).collect();
        let points = points.filter(|points| (1..=limits::POLYGON).contains(&points.len()));
        self.reader.require(points.is_some(), field.span, || {
            format!("`points` must be from 1 to {} pairs such as `32,-16`", limits::POLYGON)
        });
        points
    }

    fn template(&mut self, path: &str, span: Span) -> Option<Object> {
        let file = self.file.sibling(path);
        let source = self.reader.report.read_text(&file, Some(span))?;
        if !self.templates.contains_key(&source) {
            let object = self.parse_file(file, source, "template", Self::template_file);
            self.templates.insert(source, object);
        }
        self.templates[&source].clone()
    }

    fn template_file(&mut self, element: &Element) -> Option<Object> {
        let tilesets = self.tilesets(element)?;
        let object = element.child("object");
        self.reader.require(object.is_some(), element.span, || "this template has no <object>".into());
        let inner = object?.field("template");
        self.reader
            .require(inner.text.is_none(), inner.span, || "a template cannot itself use a template".into())?;
        self.override_template(Object::default(), object?, &tilesets)
    }
}
