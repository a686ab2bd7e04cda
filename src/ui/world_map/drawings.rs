//! The small ink drawings on the world map.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use crate::ui::pen::Pen;

pub(super) const INK: Color = Color::srgb(0.22, 0.15, 0.11);
const COLUMN: Color = Color::srgb(0.72, 0.18, 0.13);
const ROOF: Color = Color::srgb(0.3, 0.37, 0.45);
const WALL: Color = Color::srgb(0.97, 0.94, 0.86);

#[derive(Clone, Copy)]
pub(super) enum Drawing {
    /// With the colour of its crown.
    Tree(Color),
    Mountain,
    House,
    Pagoda,
    Wave,
    /// Marks a slot that has no scene that the player knows of.
    Cloud,
}

/// Draws something that stands on `foot`. `variety` is a random number from 0 to 1.
pub(super) fn draw(pen: &mut Pen, drawing: Drawing, foot: Vec2, variety: f32) {
    let size = 0.85 + 0.4 * variety;
    // The points below have y up, and are mirrored for half of the drawings.
    let scale = Vec2::new(if (variety * 16.0).fract() < 0.5 { size } else { -size }, -size);
    let place = |points: &[(f32, f32)]| {
        points.iter().map(|&point| foot + Vec2::from(point) * scale).collect::<Vec<_>>()
    };
    let curve = |at: &dyn Fn(f32) -> (f32, f32)| {
        place(&(0..=24_u8).map(|step| at(f32::from(step) / 24.0)).collect::<Vec<_>>())
    };
    let shape = |pen: &mut Pen, points: Vec<Vec2>, colour| {
        pen.fill(points.iter().copied(), colour);
        pen.line(points, 0.9, INK.with_alpha(0.8), false);
    };
    let storey = |pen: &mut Pen, y: f32, half: f32, wall| {
        shape(pen, place(&[(-half, y + 5.0), (-half, y), (half, y), (half, y + 5.0)]), wall);
        let eave = half + 3.5;
        let roof = [
            (-eave, y + 6.5),
            (-half, y + 4.5),
            (half, y + 4.5),
            (eave, y + 6.5),
            (half - 0.5, y + 7.0),
            (half - 2.0, y + 10.0),
            (2.0 - half, y + 10.0),
            (0.5 - half, y + 7.0),
            (-eave, y + 6.5),
        ];
        shape(pen, place(&roof), ROOF);
    };
    match drawing {
        Drawing::Tree(colour) => {
            pen.line(place(&[(0.0, 0.0), (0.6, 7.0)]), 1.5, INK, false);
            let crown = curve(&|t| {
                let radius = 5.2 + 1.1 * (5.0 * PI * t).sin().abs();
                (radius * (TAU * t).cos(), 9.5 + 0.85 * radius * (TAU * t).sin())
            });
            shape(pen, crown, colour);
        }
        Drawing::Mountain => {
            let ridge = |t: f32| {
                (
                    34.0 * t - 17.0,
                    25.0 * (PI * t).sin().powi(2) * (1.0 - 0.3 * t)
                        + 2.2 * (5.0 * PI * t).sin() * (PI * t).sin(),
                )
            };
            shape(pen, curve(&ridge), Color::srgb(0.47, 0.6, 0.56));
            pen.fill(
                place(&[(-17.0, 0.0), (-9.0, 7.0), (9.0, 6.0), (17.0, 0.0)]),
                Color::srgba(0.8, 0.76, 0.58, 0.7),
            );
            pen.line(
                place(&[(-1.0, 20.0), (1.5, 13.0), (-0.5, 9.0), (3.0, 4.0)]),
                0.8,
                INK.with_alpha(0.55),
                false,
            );
        }
        Drawing::House => {
            storey(pen, 0.0, 6.5, WALL);
            pen.line(place(&[(0.0, 1.0), (0.0, 3.0)]), 2.2, COLUMN, false);
        }
        Drawing::Pagoda => {
            for (y, half) in [(0.0, 5.5), (7.5, 4.3), (15.0, 3.1)] {
                storey(pen, y, half, COLUMN);
            }
        }
        Drawing::Wave => {
            let wave = curve(&|t| (15.0 * t - 7.5, 2.4 * (2.0 * PI * t).sin().abs()));
            pen.line(wave, 1.0, Color::srgba(0.14, 0.36, 0.48, 0.75), false);
        }
        Drawing::Cloud => {
            let faint = INK.with_alpha(0.2);
            for (x, y, radius) in [(-17.0, 0.0, 9.0), (2.0, 5.0, 13.0), (22.0, -1.0, 8.0)] {
                let curl = curve(&|t| {
                    let around = Vec2::from_angle(1.5 * TAU * t - 0.6) * radius * (1.0 - 0.8 * t);
                    (x + around.x, y + 0.75 * around.y)
                });
                pen.line(curl, 1.3, faint, false);
            }
            pen.line(curve(&|t| (92.0 * t - 42.0, 2.0 * (TAU * t).sin() - 9.5)), 1.3, faint, false);
        }
    }
}
