// Writes the depth of a hole. Depth is all or nothing, so the rim is dithered. See cut_outs.rs.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

const CLEAR = 0.66;
// What is seen through the hole is a little darker, which also marks a hole in the ground.
const SHADE = 0.3;

// A threshold from 0 to 1 for each pixel, in a pattern that repeats every eight.
fn dither(pixel: vec2<u32>) -> f32 {
    let a = pixel.x ^ pixel.y;
    let b = pixel.y;
    let rank = ((a & 1u) << 5u) | ((b & 1u) << 4u) | ((a & 2u) << 2u) | ((b & 2u) << 1u) | ((a & 4u) >> 1u) | ((b & 4u) >> 2u);
    return (f32(rank) + 0.5) / 64.0;
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let solid = smoothstep(CLEAR, 1.0, length(2.0 * in.uv - 1.0));
    if solid > dither(vec2<u32>(in.position.xy)) {
        discard;
    }
    return vec4(0.0, 0.0, 0.0, SHADE);
}
