// Blends the four terrains that meet under a tile. Both the tilemap and the relief mesh use it.

#define_import_path farwalk::terrains

#import bevy_sprite::mesh2d_view_bindings::globals

#ifdef RELIEF
@group(2) @binding(0) var terrains: texture_2d_array<f32>;
@group(2) @binding(1) var terrain_sampler: sampler;
#else
@group(3) @binding(0) var terrains: texture_2d_array<f32>;
@group(3) @binding(1) var terrain_sampler: sampler;
#endif

// The world z of the ground, for each level. It matches `depth::of_ground`.
const DEPTH_PER_LEVEL: f32 = 2.0;
// The area that one repeat of a terrain texture covers, in pixels at zoom 1.
const PERIOD = vec2(512.0, 256.0);
// Greater than any terrain.
const NO_MORE = 999.0;
const FOAM: vec3<f32> = vec3(0.80, 0.90, 0.86);

fn hash(cell: vec2<f32>) -> f32 {
    let bits = bitcast<vec2<u32>>(vec2<i32>(cell));
    let mixed = (bits.x * 374761393u) ^ (bits.y * 668265263u);
    return f32(((mixed ^ (mixed >> 13u)) * 1274126177u) >> 16u) / 65535.0;
}

// Smooth value noise, from -0.5 to 0.5.
fn noise(at: vec2<f32>) -> f32 {
    let cell = floor(at);
    let t = smoothstep(vec2(0.0), vec2(1.0), at - cell);
    let back = mix(hash(cell), hash(cell + vec2(1.0, 0.0)), t.x);
    let front = mix(hash(cell + vec2(0.0, 1.0)), hash(cell + 1.0), t.x);
    return mix(back, front, t.y) - 0.5;
}

// Much like a sine with a period of 1, and far cheaper in software.
fn wave(at: vec2<f32>) -> vec2<f32> {
    let phase = 2.0 * fract(at) - 1.0;
    return 4.0 * phase * (1.0 - abs(phase));
}

// A terrain is a number from `terrain_code` in terrains.rs.
fn index_of(terrain: f32) -> i32 {
    return i32(terrain) >> 2u;
}

fn is_water(terrain: f32) -> bool {
    return (i32(terrain) & 2) != 0;
}

fn is_crisp(terrain: f32) -> bool {
    return (i32(terrain) & 1) != 0;
}

fn colour_of(terrain: f32, pixel: vec2<f32>) -> vec3<f32> {
    let time = globals.time;
    // Water textures scroll over time, with an offset that differs from row to row.
    let flow = vec2(5.0 * time, 0.0) + vec2(2.5, 1.2) * wave(pixel.yx * vec2(0.03, 0.007) + vec2(0.24, 0.16) * time);
    let at = (pixel + flow * f32(is_water(terrain))) / PERIOD;
    let srgb = textureSampleLevel(terrains, terrain_sampler, at, index_of(terrain), 0.0).rgb;
    // A cubic that is within 0.002 of the exact conversion to linear light.
    return srgb * (srgb * (srgb * 0.305306 + 0.682171) + 0.012523);
}

fn corner_weights(at: vec2<f32>) -> vec4<f32> {
    return vec4((1.0 - at.x) * (1.0 - at.y), at.x * (1.0 - at.y), (1.0 - at.x) * at.y, at.x * at.y);
}

fn least(values: vec4<f32>) -> f32 {
    return min(min(values.x, values.y), min(values.z, values.w));
}

fn to_ground(pixel: vec2<f32>) -> vec2<f32> {
    return vec2(pixel.y / 32.0 + pixel.x / 64.0, pixel.y / 32.0 - pixel.x / 64.0);
}

// Slow waves make the colour warmer or cooler, to hide the tiling of the textures. Higher ground is
// a little brighter, so that two terraces of one terrain can be told apart.
fn tint(ground: vec2<f32>, z: f32) -> vec3<f32> {
    let waves = wave(ground * vec2(0.071, 0.059) + 0.2 * wave(ground.yx * 0.043));
    let level = z / DEPTH_PER_LEVEL;
    return (1.0 + (waves.x + waves.y) * vec3(0.045, 0.031, 0.007)) * (1.0 + 0.3 * level / (level + 13.0));
}

// Ground of one terrain. `world` is the position in Bevy's world.
fn plain_terrain(terrain: f32, world: vec3<f32>) -> vec4<f32> {
    let pixel = world.xy * vec2(1.0, -1.0);
    return vec4(colour_of(terrain, pixel) * tint(to_ground(pixel), world.z), 1.0);
}

// `ids` are the terrains of the tile's cells, with -1 for none. `local` is the position in the tile, from
// (0, 0) at the centre of the back cell to (1, 1) at the centre of the front cell.
fn blend_terrains(ids: vec4<f32>, local: vec2<f32>, world: vec3<f32>) -> vec4<f32> {
    let pixel = world.xy * vec2(1.0, -1.0);
    let ground = to_ground(pixel);

    let is_there = ids >= vec4(0.0);
    let sharp = corner_weights(smoothstep(vec2(0.48), vec2(0.52), local));
    var under = least(select(vec4(NO_MORE), ids, is_there));
    var over = least(select(vec4(NO_MORE), ids, ids > vec4(under)));
    var colour = colour_of(under, pixel);

    // Blend the remaining terrains on top, in order of increasing id. The loop tests at its end, because a
    // software driver runs the whole body of an iteration even after an early `break`.
    if over < NO_MORE {
        // The noise also bends the fine waves, so that they show no pattern.
        let coarse = noise(ground * 1.3);
        let fine = wave(ground * vec2(2.3, 1.9) + 2.0 * coarse + 0.35 * wave(ground.yx * vec2(3.7, 4.3)));
        let ragged = 0.62 * coarse + 0.055 * (fine.x + fine.y);
        loop {
            let covered = vec4<f32>(ids >= vec4(over));
            let share = dot(covered, corner_weights(saturate(local)));
            let soft = share - 0.5 + ragged * 3.6 * share * (1.0 - share);
            let near = dot(covered, corner_weights(smoothstep(vec2(0.3), vec2(0.7), local))) - 0.5;
            let crisp = is_crisp(over);
            // How far this pixel is inside the upper terrain's edge, from -0.5 to 0.5.
            let inside = select(soft, near, crisp);
            var cover = select(smoothstep(-0.05, 0.05, soft), dot(covered, sharp), crisp);
            var top = colour_of(over, pixel);

            if is_water(over) {
                cover = smoothstep(-0.5, 0.5, soft);
            } else if is_water(under) {
                let lap = -0.2 + 0.07 * wave(vec2(0.22 * globals.time + dot(ground, vec2(0.16, 0.11)))).x;
                let foam = 0.5 * (1.0 - smoothstep(0.0, 0.07, abs(inside - lap))) + 0.2 * smoothstep(-0.5, 0.0, inside);
                colour = mix(colour, FOAM, foam * select(0.6, 0.2, crisp) * min(1.0, 4.0 * colour.g));
                top *= mix(0.58, 1.0, smoothstep(0.02, 0.3, inside));
            } else {
                colour *= 1.0 - 0.24 * smoothstep(-0.3, 0.0, inside);
                top *= mix(select(1.0, 0.72, crisp), 1.0, smoothstep(0.15, 0.45, inside));
            }
            colour = mix(colour, top, cover);
            under = over;
            over = least(select(vec4(NO_MORE), ids, ids > vec4(under)));
            if over == NO_MORE {
                break;
            }
        }
    }
    return vec4(colour * tint(ground, world.z), dot(vec4<f32>(is_there), sharp));
}
