#include "level.hpp"

#include "chance.hpp"

namespace southpaw::demo {

namespace {

constexpr float ground = 0.8F;
constexpr float tile_side = 2;
constexpr Color vermilion = Color::hex(0xd83a22);
constexpr Color slate = Color::hex(0x2a3048);
constexpr Color gilt = Color::hex(0xf0b850);
constexpr Color bark = Color::hex(0x4a3038);

class Builder {
public:
    Level build() {
        level_.start = {0, ground, -47};
        court();
        approach();
        for (const float side : {-1.0F, 1.0F}) {
            wing(side);
        }
        scenery();
        return std::move(level_);
    }

private:
    void place(Shape shape, Vec3 foot, Vec3 size, Color color, const Matrix& turn = {}) {
        const Matrix stand = Matrix::translation({0, 0.5F, 0}) * Matrix::scaling(size);
        level_.props.push_back({shape, stand * turn * Matrix::translation(foot), color});
    }

    void obstruct(Vec3 foot, Vec3 size) {
        const Vec3 half(size.x / 2, 0, size.z / 2);
        level_.solids.push_back({foot - half, foot + half + Vec3(0, size.y, 0)});
    }

    void place_solid(Shape shape, Vec3 foot, Vec3 size, Color color) {
        place(shape, foot, size, color);
        obstruct(foot, size);
    }

    Color stone() { return chance_.between(Color::hex(0x9690a0), Color::hex(0xc4b8b4)); }

    void pave(Vec3 foot, glm::ivec2 tiles, float height) {
        for (int z = 0; z < tiles.y; ++z) {
            for (int x = 0; x < tiles.x; ++x) {
                const Vec2 offset = (Vec2(x, z) - Vec2(tiles - 1) / 2.0F) * tile_side;
                const float wear = chance_.between(0, 0.03F);
                place(Shape::stone, foot + Vec3(offset.x, 0, offset.y), {tile_side, height - wear, tile_side},
                      stone());
            }
        }
        obstruct(foot, Vec3(tiles.x, 1, tiles.y) * Vec3(tile_side, height, tile_side));
    }

    void lamp_post(Vec3 foot) {
        const auto at = [&](float height) { return foot + Vec3(0, height, 0); };
        place(Shape::stone, foot, {0.7F, 0.2F, 0.7F}, stone());
        place(Shape::stone, foot, {0.3F, 1, 0.3F}, stone());
        place(Shape::stone, at(1), {0.62F, 0.1F, 0.62F}, stone());
        place(Shape::window, at(1.1F), {0.4F, 0.42F, 0.4F}, Color::white());
        place(Shape::roof, at(1.5F), {1, 0.5F, 1}, slate);
        obstruct(foot, {0.6F, 2, 0.6F});
        level_.lamps.push_back(Lamp::point(at(1.3F), Color::hex(0xffa050), 6, 2.4F));
    }

    /// It spans the way that runs along `way`.
    void gate(Vec3 foot, float way, float size) {
        const Matrix turn = Matrix::rotation_y(way);
        const auto at = [&](float x, float y) {
            return foot + turn.transform_direction(Vec3(x, y, 0) * size);
        };
        place(Shape::beam, at(0, 3.5F), Vec3(5.9F, 0.28F, 0.2F) * size, vermilion, turn);
        place(Shape::beam, at(0, 3.7F), Vec3(0.4F, 0.7F, 0.26F) * size, gilt, turn);
        for (const float side : {-1.0F, 1.0F}) {
            place_solid(Shape::column, at(side * 2.2F, 0), Vec3(0.42F, 4.5F, 0.42F) * size, vermilion);
            place(Shape::column, at(side * 2.2F, 0), Vec3(0.52F, 0.55F, 0.52F) * size, slate);
        }
        constexpr int pieces = 9;
        for (int i = 0; i < pieces; ++i) {
            const float x = (static_cast<float>(i) - (pieces - 1) / 2.0F) * 0.74F;
            const Matrix tilt = Matrix::rotation_z(0.06F * x) * turn;
            place(Shape::beam, at(x, 4.3F + 0.03F * x * x), Vec3(0.76F, 0.28F, 0.44F) * size, vermilion,
                  tilt);
            place(Shape::beam, at(x * 1.06F, 4.58F + 0.033F * x * x), Vec3(0.8F, 0.18F, 0.62F) * size, slate,
                  tilt);
        }
    }

    void pagoda(Vec3 foot, int storeys) {
        float width = 6;
        for (const int x : {-1, 1}) {
            for (const int z : {-1, 1}) {
                place_solid(Shape::column, foot + Vec3(x, 0, z) * 2.7F, {0.45F, 4, 0.45F}, vermilion);
            }
        }
        Vec3 floor = foot + Vec3(0, 3.6F, 0);
        for (int storey = 0; storey < storeys; ++storey) {
            if (storey > 0) {
                place(Shape::window, floor - Vec3(0, 1.5F, 0), {width, 1.5F, width}, Color::hex(0xc09080));
            }
            place_solid(Shape::beam, floor, {width + 0.3F, 0.4F, width + 0.3F}, vermilion);
            place(Shape::roof, floor + Vec3(0, 0.3F, 0), {width + 4.4F, 2.6F, width + 4.4F}, slate);
            floor.y += 3;
            width *= 0.8F;
        }
        place(Shape::column, floor - Vec3(0, 0.8F, 0), {0.14F, 3, 0.14F}, gilt);
    }

    void branch(Vec3 foot, const Matrix& lean, float reach, int forks) {
        place(Shape::column, foot, Vec3(0.17F, 1.05F, 0.17F) * reach, bark, lean);
        const Vec3 tip = foot + lean.transform_direction({0, reach, 0});
        const float first = chance_.angle();
        for (int i = 0; i < 3 && forks > 0; ++i) {
            const Matrix spread = Matrix::rotation_x(chance_.between(0.5F, 0.85F));
            branch(tip, spread * Matrix::rotation_y(first + 2.1F * static_cast<float>(i)) * lean,
                   reach * 0.72F, forks - 1);
        }
        for (int i = 0; i < 9 && forks == 0; ++i) {
            const Vec3 center = tip + chance_.in_cube() * Vec3(0.75F, 0.35F, 0.75F) * reach;
            const Vec3 size = Vec3(1, 0.75F, 1) * reach * chance_.between(0.45F, 1);
            const Color color = chance_.between(Color::hex(0xf0789c), Color::hex(0xffd0d8));
            place(Shape::blossom, center, size, color, Matrix::rotation(chance_.direction(), 0.6F));
        }
    }

    void tree(Vec3 foot, float size) {
        branch(foot, Matrix::rotation(heading(chance_.angle()), 0.12F), 2.3F * size, 2);
        obstruct(foot, Vec3(0.5F, 2.3F, 0.5F) * size);
        level_.crowns.push_back(foot + Vec3(0, 4.4F * size, 0));
    }

    void islet(Vec3 foot, float size) {
        place(Shape::peak, foot, Vec3(7, 1.3F, 7) * size, Color::hex(0x4a6a58),
              Matrix::rotation_y(chance_.angle()));
        tree(foot + Vec3(0, 0.4F * size, 0), size);
    }

    void court() {
        pave({0, 0, 0}, {15, 15}, ground);
        constexpr float rise = 0.35F;
        Vec3 top(0, ground, 0);
        for (int tiles = 7; tiles >= 3; --tiles) {
            pave(top, {tiles, tiles}, rise);
            top.y += rise;
        }
        level_.monument = top + Vec3(0, 10, 0);
        level_.lamps.push_back(Lamp::point(top + Vec3(0, 5, -6), Color::hex(0xffc890), 20, 3));
        level_.haunts.insert(level_.haunts.end(), {{-9, 5, -12}, {9, 7, -7}, {0, 4, 12}, {0, 22, -3}});
        for (const int x : {-1, 1}) {
            for (const int z : {-1, 1}) {
                tree({x * 12, ground, z * 12}, 1.25F);
                lamp_post({x * 8, ground, z * 8});
            }
        }
    }

    void approach() {
        pave({0, 0, -29}, {3, 14}, ground);
        pave({0, 0, -48}, {5, 5}, ground);
        gate({0, ground, -36}, 0, 1.1F);
        gate({0, ground, -18}, 0, 1.1F);
        for (const float side : {-1.0F, 1.0F}) {
            for (const int z : {-42, -30, -24}) {
                lamp_post({side * 2.5F, ground, z});
            }
        }
        level_.haunts.insert(level_.haunts.end(), {{7, 3.5F, -32}, {-8, 4.5F, -26}});
    }

    void wing(float side) {
        pave({side * 22, 0, 0}, {7, 3}, ground);
        pave({side * 35, 0, 0}, {6, 6}, ground);
        gate({side * 19, ground, 0}, pi / 2, 1);
        gate({side * 25, ground, 0}, pi / 2, 1);
        pagoda({side * 35, ground, 0}, side < 0 ? 5 : 3);
        lamp_post({side * 35, ground, 0});
        level_.haunts.insert(level_.haunts.end(),
                             {{side * 22, 3, 8}, {side * 46, 4, 3}, {side * 31, 10, -11}});
    }

    void scenery() {
        for (const Vec3 foot : {Vec3(-30, 0, -42),
                                {15, 0, -27},
                                {-23, 0, -17},
                                {25, 0, 22},
                                {-21, 0, 26},
                                {3, 0, 36},
                                {-12, 0, -56},
                                {19, 0, -52}}) {
            islet(foot, chance_.between(0.9F, 1.4F));
        }
        constexpr int mountains = 46;
        for (int i = 0; i < mountains; ++i) {
            const float away = chance_.between(170, 420);
            const float width = away * chance_.between(0.7F, 1.1F);
            const float height = away * chance_.between(0.06F, 0.19F);
            place(Shape::peak, heading(2 * pi * static_cast<float>(i) / mountains) * away,
                  {width, height, width}, Color::hex(0x3c4478), Matrix::rotation_y(chance_.angle()));
        }
    }

    Level level_;
    Chance chance_{7};
};

} // namespace

Level build_level() {
    return Builder().build();
}

} // namespace southpaw::demo
