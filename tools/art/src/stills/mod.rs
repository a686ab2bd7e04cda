//! Stills: the full-screen pictures that open and close the story.
//!
//! Each is painted in 2D from back to front, with models rendered onto it like paper cut-outs.

mod beacon;
mod cutout;
mod feasts;
mod isle;
mod page;
mod scenery;
mod tigers;

use std::path::Path;

use crate::catalog::Image;
use crate::design::Design;
use crate::error::Result;
use crate::file::{self, Packing};
use page::Page;

pub struct StillDesign(&'static str, fn(&mut Page));

pub const ALL: &[StillDesign] = &[
    StillDesign("theft_1", beacon::shining),
    StillDesign("theft_2", beacon::thief),
    StillDesign("theft_3", beacon::dark),
    StillDesign("end_river", beacon::lantern_night),
    StillDesign("end_isle", isle::lantern_night),
    StillDesign("end_buns", feasts::buns),
    StillDesign("end_bruises", tigers::bruises),
    StillDesign("end_soup", tigers::soup),
    StillDesign("end_tax", tigers::tax),
    StillDesign("end_dumplings", feasts::dumplings),
    StillDesign("end_cake", isle::cake),
];

impl Design for StillDesign {
    type Entry = Image;

    fn id(&self) -> &str {
        self.0
    }

    fn id_of(entry: &Image) -> &str {
        &entry.id
    }

    fn render(&self, folder: &Path) -> Result<Image> {
        let &Self(id, paint) = self;
        let mut page = Page::new(id);
        paint(&mut page);
        let image = format!("pictures/{id}.png");
        file::save(&page.picture, Packing { colours: 200, slack: 7.0 }, &folder.join(&image))?;
        Ok(Image { id: id.into(), image })
    }
}
