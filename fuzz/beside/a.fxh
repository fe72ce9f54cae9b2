#pragma once
#define TWICE(x) ((x) + (x))
float4x4 Transform : WorldViewProjection;
