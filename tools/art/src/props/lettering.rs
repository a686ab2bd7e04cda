//! The few Chinese characters that signs need, as brush strokes.

use glam::{Affine3A, Vec3, vec3};

use crate::model::Model;
use crate::model::material::Material;

/// The strokes of a character, separated by spaces. A stroke is a list of points, and a point is two digits
/// in `0..=8`: x to the right, then y downwards.
fn strokes(character: char) -> &'static str {
    match character {
        '山' => "4048 1318 1878 7378",
        '水' => "4048 4837 1333 332607 7253 425587",
        '天' => "1171 0484 413508 445688",
        '下' => "0080 4048 5375",
        '大' => "0383 403508 435688",
        '太' => "0383 403508 435688 3748",
        '王' => "1070 1474 0888 4048",
        '平' => "1070 2233 6253 0585 4048",
        '安' => "4041 0103 0181 8183 0484 4226 2678 645718",
        '吉' => "0181 4043 1373 2528 2565 6568 2868",
        '米' => "1123 7163 0484 4048 4408 4488",
        '门' => "1021 0208 4080 8088 8867",
        '寺' => "2161 4043 0383 0585 6468 6857 2637",
        '宫' => "4041 0102 0181 8182 2325 2363 6365 2565 1618 1676 7678 1878",
        '店' => "4041 1181 111508 5255 5383 3538 3575 7578 3878",
        _ => unreachable!("{character} has no strokes yet"),
    }
}

/// Writes `text` centred on `middle`, on a plane facing +v. `step` is the offset along u and z from one
/// character to the next. The text is not reversed when the model is mirrored.
pub fn write(
    m: &mut Model,
    text: &str,
    middle: impl Into<Vec3>,
    step: [f32; 2],
    size: f32,
    material: Material,
) {
    let unmirror = Affine3A::from_scale(vec3(m.handedness(), 1.0, 1.0));
    m.transformed(Affine3A::from_translation(middle.into()) * unmirror, |m| {
        let centre = (text.chars().count() - 1) as f32 / 2.0;
        for (place, character) in text.chars().enumerate() {
            let knot = |digits: &[u8]| {
                let [across, down] = [0, 1].map(|axis| f32::from(digits[axis] - b'0') / 4.0 - 1.0);
                [across, 0.0, -1.2 * down, 0.135]
            };
            m.at(vec3(step[0], 0.0, step[1]) * (place as f32 - centre), size, |m| {
                for stroke in strokes(character).split(' ') {
                    m.tube(
                        &stroke.as_bytes().chunks(2).map(knot).collect::<Vec<_>>(),
                        material.outline(0.0).glow(0.6),
                    );
                }
            });
        }
    });
}

/// Writes `text` from top to bottom. `size` is half the width of a character.
pub fn write_column(m: &mut Model, text: &str, middle: impl Into<Vec3>, size: f32, material: Material) {
    write(m, text, middle, [0.0, -3.3 * size], size, material);
}
