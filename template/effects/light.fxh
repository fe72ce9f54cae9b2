static const float3 ToLight = normalize(float3(0.3, 1, -0.6));

float Light(float3 normal) {
    return 0.25 + 0.75 * saturate(dot(normalize(normal), ToLight));
}
