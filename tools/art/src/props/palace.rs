//! The buildings and furnishings of the Sunken Palace.

use glam::{Affine3A, Quat, Vec3, vec3};

use super::design::{PropDesign, prop};
use super::joinery::{facades, frieze, plaque, railing};
use super::palace_parts::*;
use crate::model::Model;
use crate::model::material::{Material, material, rgb};
use crate::model::palette::SOOT;
use crate::noise::{linspace, on_circle, ring, smoothstep};

/// The inside of a shell, which is pink at the hinge and white at the rim.
const SHELL: Material = material(0xfff4ec)
    .with(|point| rgb(0xf48c8c).lerp(point.colour, smoothstep(0.2, 0.95, point.uv.y)))
    .glow(0.45);

pub fn all() -> Vec<Vec<PropDesign>> {
    vec![
        prop("palace_hall_u", [7, 4], hall).one(),
        prop("palace_pavilion", [3, 3], pavilion).one(),
        prop("palace_pillar", [1, 1], dragon_pillar).one(),
        prop("throne", [3, 2], throne).both_ways(),
        prop("pearl_lamp", [1, 1], pearl_lamp).one(),
    ]
}

/// A platform faced with wave tiles.
fn platform(m: &mut Model, half: [f32; 2], height: f32) {
    m.slab(Vec3::ZERO, [half[0] - 0.03, half[1] - 0.03], height - 0.05, WAVE_TILE);
    m.slab([0.0, 0.0, height - 0.07], half, 0.07, NACRE.times(0.94));
}

/// A pearl that hangs from `hook` and gives light.
fn hanging_pearl(m: &mut Model, hook: [f32; 3]) {
    m.at(hook, 1.0, |m| {
        m.rod(Vec3::ZERO, [0.0, 0.0, -0.25], 0.014, GILT);
        m.lathe([0.0, 0.0, -0.3], &[[0.12, 0.0], [0.08, 0.07], [0.0, 0.11]], GILT);
        pearl(m, [0.0, 0.0, -0.42], 0.15);
        m.tube(&[[0.0, 0.0, -0.58, 0.015], [0.0, 0.0, -0.8, 0.04]], CORAL);
        m.point_light([0.0, 0.0, -0.42], 3.5, PEARL_LIGHT);
    });
}

fn hall_door(m: &mut Model) {
    m.slab([0.0, 0.0, 0.45], [0.68, 0.03], 2.05, GILT);
    m.slab([0.0, 0.02, 0.45], [0.05, 0.02], 1.95, SOOT);
    m.mirrored(Vec3::X, |m| {
        m.block([0.015, 0.0, 0.45], [0.6, 0.06, 2.4], CORAL);
        for u in [0.14, 0.31, 0.48] {
            for z in linspace(0.7, 2.2, 6) {
                m.sphere([u, 0.06, z], 0.035, GILT);
            }
        }
    });
}

fn hall(m: &mut Model) {
    let (walls, porch, upper) = ([2.8, 1.05], [3.15, 1.4], [2.45, 0.85]);
    m.at([0.0, -0.18, 0.0], 1.0, |m| {
        platform(m, [3.47, 1.72], 0.45);
        for (out, height) in [(2.15, 0.15), (1.94, 0.3)] {
            m.block([-1.0, 1.6, 0.0], [1.0, out, height], NACRE.times(0.94));
        }
        m.slab([0.0, 0.0, 0.45], walls, 2.9, NACRE);
        facades(m, walls, |m, half, front| {
            m.slab([0.0, 0.0, 0.45], [half, 0.015], 0.55, WAVE_TILE);
            m.slab([0.0, 0.0, 1.0], [half, 0.02], 0.06, GILT);
            for &u in if front { &[-2.25, -1.4, 1.4, 2.25][..] } else { &[-0.5, 0.5] } {
                moon_window(m, [u, 0.01, 1.6], 0.33);
            }
            if front {
                m.at([0.0, 0.02, 0.0], 1.0, hall_door);
            }
        });
        facades(m, porch, |m, half, front| {
            for &u in if front { &[-3.15, -1.2, 1.2, 3.15][..] } else { &[-1.4] } {
                m.at([u, 0.0, 0.45], 1.0, |m| {
                    column(m, 0.13, 2.8);
                    winding_band(m, 0.13, [0.3, 2.3]);
                });
            }
            frieze(m, half, 2.85);
        });
        for hook in [[-3.68, 1.93, 3.8], [3.68, -1.93, 3.8]] {
            hanging_pearl(m, hook);
        }
        for at in [[-1.8, 1.5, 1.6], [1.8, 1.5, 1.6], [3.3, 0.0, 1.6]] {
            m.point_light(at, 3.5, PEARL_LIGHT);
        }
        glazed_roof([3.75, 2.0], 1.7).skirt(1.2).build(m, 3.45);
        m.slab([0.0, 0.0, 3.4], upper, 2.1, CORAL);
        facades(m, upper, |m, half, front| {
            frieze(m, half, 4.85);
            for &u in if front { &[-1.9, -1.15, 1.15, 1.9][..] } else { &[-0.4, 0.4] } {
                moon_window(m, [u, 0.01, 4.55], 0.19);
            }
        });
        m.at([0.0, 1.1, 4.3], 1.2, |m| plaque(m, "水王宫", Vec3::ZERO));
        glazed_roof([3.1, 1.45], 1.5).gabled(0.7, CORAL).build(m, 5.5);
        m.lathe([0.0, 0.0, 7.15], &[[0.2, 0.0], [0.1, 0.15], [0.22, 0.3]], GILT);
        pearl(m, [0.0, 0.0, 7.65], 0.26);
        m.point_light([0.0, 1.0, 6.0], 5.0, PEARL_LIGHT);
    });
}

/// An open shell that holds a pearl and faces the camera.
fn pearl_in_shell(m: &mut Model) {
    m.rotated(Vec3::ZERO, Quat::from_rotation_z(-0.785), |m| {
        for tilt in [0.15, -1.45] {
            m.rotated([0.0, -0.3, 0.0], Quat::from_rotation_x(tilt), |m| {
                let flip = if tilt < 0.0 { -1.0 } else { 1.0 };
                m.transformed(Affine3A::from_scale(vec3(1.0, flip, 1.0)), |m| scallop(m, 0.75, SHELL));
            });
        }
    });
    pearl(m, [0.03, 0.03, 0.24], 0.19);
}

fn pavilion(m: &mut Model) {
    platform(m, [1.46, 1.46], 0.35);
    m.at([0.0, 0.0, 0.35], 1.0, |m| {
        // No column stands at a corner, where it would hide the pearl.
        let side = |m: &mut Model| {
            m.mirrored(Vec3::X, |m| m.at([0.55, 1.12, 0.0], 1.0, |m| column(m, 0.1, 2.75)));
            m.at([0.0, 1.12, 0.0], 1.0, |m| railing(m, 0.48, -0.05, CORAL));
        };
        m.mirrored(Vec3::Y, side);
        m.swapped(|m| m.mirrored(Vec3::Y, side));
        m.lathe(Vec3::ZERO, &[[0.45, 0.0], [0.25, 0.2], [0.42, 0.45], [0.0, 0.46]], PALACE_JADE);
        m.at([0.0, 0.0, 0.5], 1.15, pearl_in_shell);
    });
    m.point_light([0.0, 0.0, 1.3], 4.0, PEARL_LIGHT);
    facades(m, [1.1, 1.1], |m, half, _| frieze(m, half, 2.75));
    glazed_roof([1.55, 1.55], 1.3).skirt(0.9).build(m, 3.2);
    m.slab([0.0, 0.0, 3.3], [0.68, 0.68], 1.15, CORAL);
    glazed_roof([1.1, 1.1], 1.0).build(m, 4.35);
    pearl(m, [0.0, 0.0, 5.98], 0.16);
    m.point_light([0.6, 0.6, 4.6], 3.0, PEARL_LIGHT);
}

/// A dragon's head that looks along +u.
fn dragon_head(m: &mut Model) {
    m.ellipsoid(Vec3::ZERO, [0.12, 0.095, 0.11], GILT);
    m.tube(&[[0.04, 0.0, 0.01, 0.075], [0.2, 0.0, 0.02, 0.05], [0.26, 0.0, 0.06, 0.045]], GILT);
    m.tube(&[[0.0, 0.0, -0.06, 0.05], [0.21, 0.0, -0.13, 0.025]], GILT);
    m.ellipsoid([0.11, 0.0, -0.055], [0.08, 0.035, 0.035], CORAL);
    m.mirrored(Vec3::Y, |m| {
        m.sphere([0.06, 0.075, 0.055], 0.028, SOOT);
        m.tube(&[[-0.02, 0.05, 0.08, 0.025], [-0.12, 0.08, 0.2, 0.02], [-0.22, 0.08, 0.24, 0.008]], NACRE);
        for z in [-0.08, 0.0, 0.08] {
            m.tube(&[[-0.05, 0.07, z * 0.5, 0.04], [-0.2, 0.11, z * 1.5, 0.006]], CORAL);
        }
    });
}

fn dragon_pillar(m: &mut Model) {
    m.prism(Vec3::ZERO, 8, &[[0.4, 0.0], [0.4, 0.12], [0.0, 0.12]], NACRE.times(0.92));
    m.at([0.0, 0.0, 0.1], 1.0, |m| column(m, 0.21, 2.8));
    m.lathe([0.0, 0.0, 2.82], &[[0.21, 0.0], [0.25, 0.1], [0.32, 0.17]], CORAL);
    m.cylinder([0.0, 0.0, 2.98], 0.33, 0.06, GILT);
    m.cylinder([0.0, 0.0, 3.04], 0.26, 0.03, TURQUOISE_TILE);
    let spine = |t: f32| (on_circle(0.3 + 2.75 * (1.0 - t)) * 0.245).with_z(0.48 + 1.5 * t);
    let girth = |t: f32| 0.02 + 0.055 * smoothstep(0.0, 0.35, t);
    m.tube(&linspace(0.0, 1.0, 28).map(|t| spine(t).extend(girth(t))).collect::<Vec<_>>(), GILT);
    for t in linspace(0.05, 0.97, 44) {
        m.tube(
            &[spine(t).extend(0.035), (spine(t) + Vec3::Z * (girth(t) + 0.075)).extend(0.005)],
            CORAL.outline(0.3),
        );
    }
    let neck = [spine(1.0), vec3(0.12, 0.27, 2.12), vec3(0.08, 0.3, 2.36), vec3(0.2, 0.24, 2.56)];
    m.tube(&neck.map(|at| at.extend(0.075)), GILT);
    m.rotated([0.24, 0.22, 2.58], Quat::from_rotation_z(-0.6) * Quat::from_rotation_y(-0.1), |m| {
        m.at(Vec3::ZERO, 1.2, dragon_head);
    });
}

fn throne(m: &mut Model) {
    m.slab(Vec3::ZERO, [1.47, 0.97], 0.17, NACRE.times(0.9));
    m.at([0.0, -0.15, 0.15], 1.0, |m| platform(m, [1.3, 0.78], 0.27));
    for (front, z) in [(0.98, 0.18), (0.645, 0.43)] {
        m.block([-0.4, -0.2, 0.0], [0.4, front, z], CORAL);
    }
    m.at([0.0, -0.7, 0.62], 1.0, |m| scallop(m, 1.95, SHELL));
    m.slab([0.0, -0.3, 0.42], [0.55, 0.36], 0.36, PALACE_JADE);
    m.slab([0.0, -0.3, 0.76], [0.59, 0.39], 0.06, GILT);
    m.ellipsoid([0.0, -0.27, 0.86], [0.5, 0.34, 0.11], CORAL);
    m.mirrored(Vec3::X, |m| {
        let arm = [
            [0.58, -0.68, 1.25, 0.05],
            [0.6, -0.35, 1.12, 0.06],
            [0.6, 0.0, 1.1, 0.07],
            [0.58, 0.05, 0.8, 0.05],
        ];
        m.tube(&arm, GILT);
        m.lathe([1.05, 0.36, 0.42], &[[0.15, 0.0], [0.06, 0.12], [0.05, 0.3], [0.14, 0.42]], GILT);
        pearl(m, [1.05, 0.36, 0.94], 0.13);
    });
    pearl(m, [0.0, -0.6, 1.95], 0.15);
    m.point_light([0.0, 0.1, 1.5], 4.5, [255, 235, 225]);
}

fn pearl_lamp(m: &mut Model) {
    m.prism(Vec3::ZERO, 6, &[[0.28, 0.0], [0.28, 0.1], [0.2, 0.16], [0.0, 0.16]], NACRE);
    m.lathe(
        [0.0, 0.0, 0.15],
        &[[0.17, 0.0], [0.08, 0.15], [0.11, 0.4], [0.06, 0.7], [0.08, 0.9]],
        PALACE_JADE,
    );
    for z in [0.3, 0.92] {
        m.torus([0.0, 0.0, z], 0.08, 0.028, GILT);
    }
    for out in ring(6) {
        let petal = [(0.05, 1.0, 0.04), (0.19, 1.1, 0.055), (0.28, 1.26, 0.012)];
        m.tube(&petal.map(|(reach, z, radius)| (out * reach).with_z(z).extend(radius)), GILT);
    }
    pearl(m, [0.0, 0.0, 1.38], 0.21);
    m.point_light([0.0, 0.0, 1.38], 3.5, PEARL_LIGHT);
}
