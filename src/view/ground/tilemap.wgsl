// Draws a tile of flat ground. See tilemap.rs.

#import bevy_ecs_tilemap::common::{VertexInput, mesh, tilemap_data}
#import bevy_sprite::mesh2d_view_bindings::view
#import farwalk::terrains::{blend_terrains, plain_terrain}

// Neighbouring tiles overlap by this much of a cell, so that rounding leaves no gap between them.
const OVERLAP = 0.005;
const SIZE_BASE = 16u;

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) world: vec3<f32>,
    @location(1) @interpolate(flat) terrains: vec4<f32>,
    @location(2) local: vec2<f32>,
}

// The vertex shader of `bevy_ecs_tilemap` draws the rectangle around a tile. This one draws only the diamond,
// which has half the pixels.
@vertex
fn vertex(in: VertexInput) -> Fragment {
    // The corners come in the order left, back, right, front.
    let corner = in.v_index % 4u;
    let is_far = vec2(corner >= 2u, corner == 0u || corner == 3u);
    let size = vec2(u32(in.uv.x) % SIZE_BASE, u32(in.uv.x) / SIZE_BASE);
    let local = select(vec2(-OVERLAP), vec2<f32>(size) + OVERLAP, is_far);
    // The tilemap's y axis runs against v.
    let tile = in.position.xy + (local - 0.5) * vec2(1.0, -1.0);
    let world = mesh.model * vec4(vec2(tile.x + tile.y, tile.y - tile.x) * tilemap_data.grid_size / 2.0, 0.0, 1.0);
    return Fragment(view.clip_from_world * world, world.xyz, round(in.color), local);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
#ifdef PLAIN
    return plain_terrain(in.terrains.x, in.world);
#else
    return blend_terrains(in.terrains, in.local, in.world);
#endif
}
