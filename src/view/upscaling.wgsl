// Stretches the small picture of the world over the window. See upscaling.rs.

#import bevy_core_pipeline::fullscreen_vertex_shader::FullscreenVertexOutput

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;

// At 1 the picture is filtered as usual. Higher values narrow the blur between two of its pixels.
const SHARPNESS = 1.5;

@fragment
fn fragment(in: FullscreenVertexOutput) -> @location(0) vec4<f32> {
    let size = vec2<f32>(textureDimensions(picture));
    let seam = round(in.uv * size);
    let at = seam + clamp((in.uv * size - seam) * SHARPNESS, vec2(-0.5), vec2(0.5));
    return textureSampleLevel(picture, picture_sampler, at / size, 0.0);
}
