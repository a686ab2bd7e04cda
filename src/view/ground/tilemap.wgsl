// Draws a tile of flat ground. See tilemap.rs.

#import bevy_ecs_tilemap::vertex_output::MeshVertexOutput
#import bevy_sprite::mesh2d_view_bindings::view
#import farwalk::terrains::blend_terrains

@fragment
fn fragment(in: MeshVertexOutput) -> @location(0) vec4<f32> {
    let local = vec2(in.uv.w + in.uv.z - 0.5, in.uv.w - in.uv.z + 0.5);
    // Neighbouring tiles overlap slightly, so that rounding leaves no gap between them.
    if any(abs(local - 0.5) > vec2(0.505)) {
        discard;
    }
    let clip = (in.position.xy - view.viewport.xy) / view.viewport.zw * vec2(2.0, -2.0) + vec2(-1.0, 1.0);
    let world = view.world_from_clip * vec4(clip, in.position.z, 1.0);
    return blend_terrains(round(in.color), local, world.xyz);
}
