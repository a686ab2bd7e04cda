// Writes only depth. See depth_mesh.rs.

#import bevy_sprite::mesh2d_view_bindings::view

struct Masked {
    @builtin(position) position: vec4<f32>,
    @location(0) x: f32,
    // The range of world x that this depth is for, since a box may be cut into strips.
    @location(1) @interpolate(flat) strip: vec2<f32>,
}

@vertex
fn vertex(@location(0) position: vec3<f32>, @location(2) strip: vec2<f32>) -> Masked {
    return Masked(view.clip_from_world * vec4(position, 1.0), position.x, strip);
}

@fragment
fn fragment(in: Masked) -> @location(0) vec4<f32> {
    if in.x < in.strip.x || in.x >= in.strip.y {
        discard;
    }
    return vec4(0.0);
}
