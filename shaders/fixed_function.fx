// Direct3D 9's fixed-function pipeline. Each stage is compiled with a KEY: a list of numbers that fills a constant
// structure, so that all choices fold away. The keys and buffers mirror those in src/render/fixed_function.

#include "fixed_function_common.fxh"

#if defined(VERTEX_STAGE)
#include "fixed_function_vertex.fxh"
#elif defined(POINT_STAGE)
#include "fixed_function_points.fxh"
#else
#include "fixed_function_pixel.fxh"
#endif
