// Computes the light at each vertex of a grid that covers the whole view. See lighting.rs.

#import bevy_sprite::mesh2d_view_bindings::{view, globals}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> ambient: vec4<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var<uniform> places: array<vec4<f32>, 64>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var<uniform> colours: array<vec4<f32>, 64>;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var<uniform> ripple: vec4<f32>;

struct Lit {
    @builtin(position) position: vec4<f32>,
    @location(0) light: vec3<f32>,
}

@vertex
fn vertex(@location(0) corner: vec3<f32>) -> Lit {
    let clip = vec4(corner.xy, 0.99, 1.0);
    let world = (view.world_from_clip * clip).xy;
    var lamps = vec3(0.0);
    for (var i = 0; i < i32(ambient.w); i++) {
        // Squash the circle of light vertically, because the ground is seen at an angle.
        let offset = (world - places[i].xy) * vec2(1.0, 1.5) / places[i].z;
        let falloff = saturate(1.0 - dot(offset, offset));
        lamps += colours[i].rgb * falloff * falloff;
    }
    // Bright bands lie where three crossing waves cancel out.
    let at = world * vec2(0.016, 0.03);
    let time = globals.time;
    let waves = sin(at.x + 0.7 * time + sin(at.y)) + sin(at.y - 0.5 * time + sin(0.8 * at.x)) + sin(0.6 * (at.x + at.y) + 0.4 * time);
    lamps += ripple.x * vec3(0.13, 0.36, 0.42) * exp(-3.0 * waves * waves);
    let vignette = 1.0 - 0.17 * dot(corner.xy, corner.xy);
    // The summed lamp light saturates, so that many lamps together do not overexpose the image.
    return Lit(clip, ambient.rgb * vignette + 1.25 * (1.0 - exp(-lamps)));
}

@fragment
fn fragment(in: Lit) -> @location(0) vec4<f32> {
    return vec4(in.light / 2.0, 1.0);
}
