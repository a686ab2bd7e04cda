// Covers a node with one colour. See fade.rs.

@group(1) @binding(0) var<uniform> colour: vec4<f32>;

@fragment
fn fragment() -> @location(0) vec4<f32> {
    return colour;
}
