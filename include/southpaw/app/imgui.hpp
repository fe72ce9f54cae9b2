#pragma once

// Dear ImGui's own headers, which no other header of Southpaw includes.

#include <southpaw/app/gui.hpp>

#include <imgui.h>
#include <imgui_stdlib.h>
