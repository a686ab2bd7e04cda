//! Which row of a figure's sheet shows each of the eight ways that it can face.

use glam::Vec2;
use serde::Deserialize;

/// A way to face, as it looks on screen. They are in clockwise order from +u.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum ScreenDirection {
    DownRight,
    Down,
    DownLeft,
    Left,
    UpLeft,
    Up,
    UpRight,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SheetRow {
    pub index: u32,
    pub is_mirrored: bool,
}

impl ScreenDirection {
    pub const ALL: [Self; 8] = [
        Self::DownRight,
        Self::Down,
        Self::DownLeft,
        Self::Left,
        Self::UpLeft,
        Self::Up,
        Self::UpRight,
        Self::Right,
    ];

    fn vector(self) -> Vec2 {
        let on_screen = [(2, 1), (0, 1), (-2, 1), (-1, 0), (-2, -1), (0, -1), (2, -1), (1, 0)];
        glam::IVec2::from(on_screen[self as usize]).as_vec2().normalize()
    }

    /// The one of `rows` that looks most like it. A row is mirrored only if that is nearer than any as it is drawn.
    pub fn nearest_row(self, rows: &[Self]) -> SheetRow {
        let as_drawn = (0..).zip(rows).map(|(index, row)| (index, false, row.vector()));
        let mirrored = as_drawn.clone().map(|(index, _, vector)| (index, true, vector.with_x(-vector.x)));
        let distance = |vector: &Vec2| vector.distance(self.vector());
        let nearest = as_drawn.chain(mirrored).min_by(|(.., a), (.., b)| distance(a).total_cmp(&distance(b)));
        let (index, is_mirrored, _) = nearest.unwrap_or_default();
        SheetRow { index, is_mirrored }
    }
}

#[cfg(test)]
mod tests {
    use super::ScreenDirection::{self, *};

    fn sheet(rows: &[ScreenDirection]) -> String {
        let rows = ScreenDirection::ALL.map(|facing| facing.nearest_row(rows));
        rows.map(|row| format!("{}{}", row.index, if row.is_mirrored { "m" } else { "" })).join(" ")
    }

    #[test]
    fn each_facing_takes_the_nearest_row_and_mirrors_only_if_that_is_nearer() {
        assert_eq!(sheet(&ScreenDirection::ALL), "0 1 2 3 4 5 6 7");
        assert_eq!(sheet(&[Down, Left, Right, Up]), "2 0 1 1 1 3 2 2");
        assert_eq!(sheet(&[DownRight, UpRight]), "0 0 0m 0m 1m 1 1 0");
        assert_eq!(sheet(&[Right]), "0 0 0m 0m 0m 0 0 0");
        assert_eq!(sheet(&[Down]), "0 0 0 0 0 0 0 0");
    }
}
