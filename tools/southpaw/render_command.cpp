#include "commands.hpp"
#include "subject/subject.hpp"
#include "window_setup.hpp"

#include <southpaw/assets/image_file.hpp>
#include <southpaw/core/file_watch.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <deque>
#include <future>
#include <thread>

namespace southpaw::tool {

namespace {

/// Encodes and writes pictures on other threads, while the next are drawn.
class PngWriters {
public:
    explicit PngWriters(Size size) {
        constexpr std::size_t most_bytes_waiting = std::size_t{256} << 20;
        const std::size_t affordable = most_bytes_waiting / ImageDesc{size}.byte_count();
        most_ =
            std::max<std::size_t>(std::min<std::size_t>(std::thread::hardware_concurrency(), affordable), 1);
    }

    /// These two throw what an earlier write has.
    void save(Image picture, std::filesystem::path file) {
        wait_until_left(most_ - 1);
        running_.push_back(std::async(std::launch::async, save_png, std::move(picture), std::move(file)));
    }
    void finish() { wait_until_left(0); }

private:
    void wait_until_left(std::size_t count) {
        for (; running_.size() > count; running_.pop_front()) {
            running_.front().get();
        }
    }

    std::size_t most_;
    std::deque<std::future<void>> running_;
};

/// One line on standard error, which rewrites itself.
class Progress {
public:
    explicit Progress(int total) : total_(total) {}
    ~Progress() { print_message(next_showing_ > 0 ? "\n" : ""); }
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    void show(int done) {
        const double seconds =
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
        if (done < total_ && seconds < next_showing_) {
            return;
        }
        next_showing_ = seconds + 0.5;
        const std::string timing = done == total_ ? fmt::format(" in {:.1f} s", seconds)
                                   : done > 1
                                       ? fmt::format(", {:.0f} s left", seconds / done * (total_ - done))
                                       : "";
        print_message(fmt::format("\r{} of {} frames{:<16}", done, total_, timing));
    }

private:
    int total_;
    TimePoint start_ = std::chrono::steady_clock::now();
    double next_showing_ = 0;
};

/// The number takes the place of a `%d` or `%04d` in the name, or else goes before its ending.
std::filesystem::path numbered(const std::filesystem::path& output, int number) {
    std::string stem = to_utf8(output.stem());
    const std::size_t start = stem.find('%');
    const std::size_t end =
        start == std::string::npos ? start : stem.find_first_not_of("0123456789", start + 1);
    if (end != std::string::npos && stem[end] == 'd') {
        std::uint8_t width = 1; // No name has room for more.
        std::from_chars(&stem[start + 1], &stem[end], width);
        stem.replace(start, end + 1 - start, fmt::format("{:0{}}", number, std::max<int>(width, 1)));
    } else {
        stem += fmt::format("_{:04}", number);
    }
    return output.parent_path() / to_path(stem + to_utf8(output.extension()));
}

std::filesystem::path output_of(const RenderCommand& command, int frame) {
    return command.frames ? numbered(to_path(command.output), frame) : to_path(command.output);
}

/// A texture or a font's page is as much an input as the file that names it.
void protect_inputs(const RenderCommand& command, const FileTrace::Files& inputs) {
    std::error_code ignored;
    for (int frame = 0; frame < command.frames.value_or(1); ++frame) {
        if (const std::filesystem::path output = output_of(command, frame); exists(output, ignored)) {
            for (const auto& [input, stamp] : inputs) {
                refuse_overwriting(to_utf8(input), to_utf8(output));
            }
        }
    }
    if (command.frames && exists(output_of(command, *command.frames), ignored)) {
        Log().warning(
            fmt::format("'{}' is left from a longer sequence", to_utf8(output_of(command, *command.frames))));
    }
}

} // namespace

int run(const RenderCommand& command) {
    const PictureArguments& arguments = command.picture;
    if (arguments.file.empty()) {
        throw WrongCall("render needs a FILE");
    }
    check_png_output(arguments.file, to_utf8(output_of(command, 0)));
    check_subject(arguments);

    auto device = open_for<Device>(arguments, device_desc(arguments));
    const FileTrace inputs;
    const Subject subject = load_subject(device, arguments);
    const Size size = arguments.size.value_or(subject.content->natural_size());
    const int count = command.frames.value_or(1);
    Frame frame(device, {.measure_time = false});
    PngWriters writers(size);
    Progress progress(count);
    for (int number = 0; number < count; ++number) {
        frame.begin({.pixels = size, .samples = arguments.samples});
        subject.draw(frame,
                     {.time = arguments.time + number / command.fps, .background = arguments.background});
        Image picture = frame.target().texture().read();
        if (number == 0) { // By now, all that is read on first use has been.
            protect_inputs(command, inputs.files());
            check_samples(frame.target(), arguments.samples, device.log());
        }
        picture.set_alpha_mode(subject.alpha_mode());
        writers.save(std::move(picture), output_of(command, number));
        if (number + 1 == count) {
            writers.finish();
        }
        if (command.frames) {
            progress.show(number + 1);
        }
    }
    return 0;
}

} // namespace southpaw::tool
