// Draws slopes, stairs and the sides of raised ground. See relief_mesh.rs.

#import bevy_sprite::mesh2d_view_bindings::{view, globals}
#import farwalk::terrains::{blend_terrains, colour_of, hash, index_of, is_water, noise, plain_terrain, DEPTH_PER_LEVEL, FOAM}

@group(#{MATERIAL_BIND_GROUP}) @binding(2) var<uniform> colours: array<vec4<f32>, 64>;

// The values of `Face`.
const PLAIN = 0;
const ROCK = 1;
const STRATA = 2;
const MASONRY = 3;
const ARCHES = 4;
const PILES = 5;
const WATERFALL = 6;

const ROCK_COLOUR = vec3(0.36, 0.31, 0.24);
const MOSS_COLOUR = vec3(0.12, 0.19, 0.06);

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) world: vec3<f32>,
    // On a top: the terrains of the tile's four cells. On a side: the terrain above, and the one at its foot.
    @location(1) @interpolate(flat) terrains: vec4<f32>,
    // On a top: the position in the tile, then how near a cliff's rim and a cliff's foot are, from 0 to 1.
    // On a side: the distances below the top and above the foot in units of z, and the position in an arch.
    @location(2) place: vec4<f32>,
    // x is the `Face`. y is the light on a top, and on a side how far it is turned to +u.
    @location(3) style: vec2<f32>,
}

@vertex
fn vertex(
    @location(0) world: vec3<f32>,
    @location(1) terrains: vec4<f32>,
    @location(2) place: vec4<f32>,
    @location(3) style: vec2<f32>,
) -> Fragment {
    return Fragment(view.clip_from_world * vec4(world, 1.0), world, terrains, place, style);
}

// On the sides, `at` is in pixels: x across the screen, and y the height above level 0.
fn rock(at: vec2<f32>, base: vec3<f32>) -> vec3<f32> {
    let bend = noise(at * vec2(0.011, 0.017)) * 34.0 + noise(at * vec2(0.06, 0.03)) * 7.0;
    let bed = (at.y + bend) / 19.0;
    let layer = floor(bed);
    let across = at.x / (26.0 + 30.0 * hash(vec2(layer, 3.0))) + 9.0 * hash(vec2(layer, 7.0)) + noise(at * 0.08) * 0.45;
    let slab = hash(vec2(floor(across), layer));
    // The gap under each bed comes and goes, so that the beds do not look like courses of stone.
    let gap = smoothstep(-0.25, 0.2, noise(vec2(at.x * 0.03, layer * 5.3)));
    var tone = 0.8 + 0.3 * slab + 0.5 * noise(at * vec2(0.045, 0.007)) + 0.22 * noise(at * vec2(0.25, 0.5));
    tone += 0.3 * gap * smoothstep(0.72, 0.95, fract(bed));
    tone *= 1.0 - 0.55 * gap * (1.0 - smoothstep(0.0, 0.22, fract(bed)));
    tone *= 1.0 - 0.5 * slab * (1.0 - smoothstep(0.0, 0.09, fract(across)));
    return base * tone * (1.0 + (hash(vec2(layer, 1.0)) - 0.5) * vec3(0.24, 0.12, 0.0));
}

fn masonry(at: vec2<f32>, below_top: f32, base: vec3<f32>) -> vec3<f32> {
    if below_top < 6.0 {
        return base * select(1.2, 0.5, below_top > 4.6) * (1.0 + 0.2 * noise(at * 0.2));
    }
    let course = floor(at.y / 8.0);
    let across = at.x / 16.0 + 0.5 * course;
    let joint = min(fract(at.y / 8.0) * 8.0, fract(across) * 16.0);
    let tone = 0.72 + 0.26 * hash(vec2(floor(across), course)) + 0.3 * noise(at * vec2(0.05, 0.015)) + 0.14 * noise(at * 0.4);
    return base * tone * mix(0.5, 1.0, smoothstep(0.5, 1.4, joint));
}

// The colour of a deck's beam or of a pile, and in w whether there is one at this pixel.
fn piles(at: vec2<f32>, below_top: f32, base: vec3<f32>) -> vec4<f32> {
    let grain = 1.0 + 0.35 * noise(at * vec2(0.07, 0.6));
    if below_top < 7.0 {
        return vec4(base * grain * select(1.0, 0.55, below_top > 2.6 && below_top < 3.8), 1.0);
    }
    // One pile stands at each corner of a cell.
    let aside = (fract(at.x / 32.0 + 0.5) - 0.5) * 32.0;
    let pile = base * (0.62 + 0.2 * noise(at * vec2(0.6, 0.06))) * smoothstep(0.0, 14.0, below_top);
    if abs(aside) < 4.0 {
        return vec4(pile, 1.0);
    }
    // Braces cross between piles that are tall enough to need them.
    let storey = (below_top - 7.0) % 40.0;
    let brace = min(abs(abs(aside) - abs(storey - 20.0) * 0.8), storey);
    return vec4(pile * 0.7, f32(brace < 1.8));
}

fn waterfall(at: vec2<f32>, below_top: f32, above_foot: f32, base: vec3<f32>) -> vec3<f32> {
    // The water speeds up as it falls.
    let fall = sqrt(below_top + 4.0) * 0.55 - globals.time * 3.2;
    let streaks = noise(vec2(at.x * 0.22, fall)) + 0.6 * noise(vec2(at.x * 0.6, fall * 1.7)) + 0.6 * noise(vec2(at.x * 0.05, 0.0));
    let spray = 1.0 - smoothstep(0.0, 26.0 + 22.0 * noise(vec2(at.x * 0.12, globals.time * 2.5)), above_foot);
    let white = smoothstep(-0.35, 0.5, streaks) * (0.3 + 0.5 * smoothstep(0.0, 40.0, below_top)) + 0.7 * spray;
    return mix(base, FOAM, saturate(white) * min(1.0, 3.5 * base.g));
}

fn side(in: Fragment, face: i32) -> vec3<f32> {
    let pixel = in.world.xy * vec2(1.0, -1.0);
    let at = vec2(pixel.x, 16.0 * in.world.z / DEPTH_PER_LEVEL);
    let below_top = 32.0 * in.place.x;
    let above_foot = 32.0 * in.place.y;
    let base = colours[index_of(in.terrains.x)].rgb;
    let in_water = is_water(in.terrains.y);
    // The same shades as a block's two sides, in linear light.
    let light = mix(0.61, 0.33, in.style.y);

#ifdef WATERFALL_SIDE
    return waterfall(at, below_top, above_foot, base) * mix(1.0, 0.8, in.style.y);
#else
#ifdef NATURAL_SIDE
    var colour = rock(at, select(base * 0.85, ROCK_COLOUR, face == ROCK)) * 1.35;
    if face == ROCK {
        let moss = noise(at * vec2(0.035, 0.05)) + 0.5 * noise(at * 0.2) - below_top * 0.002;
        colour = mix(colour, MOSS_COLOUR, 0.7 * smoothstep(0.17, 0.3, moss));
        let turf = 5.0 + 8.0 * noise(vec2(at.x * 0.09, at.y * 0.02)) + 5.0 * noise(vec2(at.x * 0.5, 0.0));
        colour *= mix(0.5, 1.0, smoothstep(0.0, 7.0, below_top - turf));
        colour = mix(colour_of(in.terrains.x, pixel) * 1.1, colour, smoothstep(-0.6, 0.6, below_top - turf));
    }
#else
    // What is seen through an arch or between piles.
    let beyond = colour_of(in.terrains.y, pixel) * mix(0.42, 0.13, smoothstep(0.0, 22.0, above_foot));
    var colour = base;
    switch face {
        case MASONRY, ARCHES: {
            colour = masonry(at, below_top, base) * 1.15;
            let opening = (below_top + above_foot - 12.0) * sqrt(saturate(1.0 - 1.5 * in.place.z * in.place.z));
            if face == ARCHES && opening > 0.0 && above_foot < opening + 5.0 {
                if above_foot < opening {
                    return beyond;
                }
                colour = base * select(1.25, 0.6, fract(at.x / 8.0) < 0.14);
            }
        }
        case PILES: {
            let timber = piles(at, below_top, base);
            if timber.w < 0.5 {
                return beyond;
            }
            colour = timber.rgb * 1.2;
        }
        default: {
            return base * light;
        }
    }
#endif
    // The foot of a side is in shadow, and darker still where it is wet.
    return colour * light * mix(select(0.68, 0.45, in_water), 1.0, smoothstep(0.0, select(24.0, 9.0, in_water), above_foot));
#endif
}

fn top(in: Fragment, face: i32) -> vec3<f32> {
#ifdef PLAIN_TOP
    var colour = plain_terrain(in.terrains.x, in.world).rgb;
#else
    var colour = blend_terrains(in.terrains, in.place.xy, in.world).rgb;
#endif
    let ragged = noise(in.world.xy * vec2(0.09, 0.18)) * 0.5 + noise(in.world.xy * 0.4) * 0.2;
    let rim = in.place.z;
    let foot = in.place.w;

    if face == WATERFALL {
        let churn = noise(in.world.xy * vec2(0.12, 0.24) + globals.time * vec2(0.5, 0.9));
        let foam = 0.5 * smoothstep(0.55, 0.95, max(rim, foot) + 0.5 * churn);
        return mix(colour * (1.0 - 0.3 * foot), FOAM, foam * min(1.0, 3.0 * colour.g));
    }
    if face == ROCK || face == STRATA {
        colour *= in.style.y * (1.0 + 0.4 * smoothstep(0.5, 0.7, rim + ragged));
        colour *= 1.0 - 0.55 * smoothstep(0.86, 0.98, rim);
    } else {
        colour *= in.style.y;
        colour *= 1.0 + 0.25 * smoothstep(0.66, 0.7, rim) - 0.6 * smoothstep(0.92, 0.98, rim);
    }
    return colour * (1.0 - 0.5 * foot * foot);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let face = i32(round(in.style.x));
#ifdef TOP
    return vec4(top(in, face), 1.0);
#else
    return vec4(side(in, face), 1.0);
#endif
}
