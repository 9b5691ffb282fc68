// printf for kernels. Each call appends its format and arguments to the queue's buffer, and the host prints them
// when it next waits for the queue.
#pragma once
#include "queues.hpp"
#include "work_item.hpp"

#include <cstring>
#include <string>
#include <unordered_map>

namespace pw {

namespace detail {

// A record is the format, and then for each argument a letter for its kind and its bytes.
struct printed {
  unsigned size;
  char text[1 << 20];
};

// Walks a format. Each step gives the `*` or the conversion letter that takes the next argument, or the format's end.
struct conversions {
  const char *at;
  bool is_inside = false;

  char next() {
    for (; *at; at++) {
      const char letter = *at;
      if (letter == '%') is_inside = !is_inside;
      else if (is_inside && (letter == '*' || ((letter | 32) >= 'a' && (letter | 32) <= 'z' && !is_length(letter))))
        return is_inside = letter == '*', at++, letter;
    }
    return 0;
  }
  static bool is_length(char letter) { return letter == 'h' || letter == 'l' || letter == 'z' || letter == 'j' || letter == 't'; }
};

// With no destination, it only counts.
struct record_writer {
  char *to;
  conversions format;
  unsigned size = 0;

  void put(char byte) { if (to) to[size] = byte; size++; }
  void put_text(const char *text) { do put(*text); while (*text++); }
  void put_number(char kind, uint64_t bits) {
    put(kind);
    for (int shift = 0; shift < 64; shift += 8) put(char(bits >> shift));
  }

  template <class T> void put_argument(T value) {
    const char letter = format.next();
    if constexpr (std::is_convertible_v<T, const char *>) {
      if (letter == 's' && value) return put('s'), put_text(value);
    }
    if constexpr (std::is_pointer_v<T>) put_number('i', reinterpret_cast<std::uintptr_t>(value));
    else if constexpr (std::is_same_v<T, double>) put_number('d', sycl::bit_cast<uint64_t>(value));
    else if constexpr (std::is_same_v<T, float>) put_number('f', sycl::bit_cast<unsigned>(value));
    else put_number('i', uint64_t(value));
  }
};

inline const char *print_record(const char *format) {
  const char *data = format + std::strlen(format) + 1, *done = format;
  std::string piece;
  for (conversions walk{format}; *data; ) {
    const char letter = walk.next(), kind = *data++;
    uint64_t bits = 0;
    const char *text = kind == 's' ? data : "(null)";
    if (kind == 's') data += std::strlen(data) + 1;
    else std::memcpy(&bits, data, 8), data += 8;
    if (!letter) continue;
    piece.append(done, walk.at), done = walk.at;
    if (letter == '*') { piece.replace(piece.size() - 1, 1, std::to_string(int(bits))); continue; }
    if (letter == 's') std::printf(piece.c_str(), text);
    else if (kind == 'i') std::printf(piece.c_str(), bits);
    else std::printf(piece.c_str(), kind == 'd' ? sycl::bit_cast<double>(bits) : sycl::bit_cast<float>(unsigned(bits)));
    piece.clear();
  }
  for (; *done; done++) std::putchar(*(done += done[0] == '%' && done[1] == '%'));
  return data + 1;
}

inline void print_records(const char *text, unsigned size) {
  for (const char *at = text; at < text + size;) at = print_record(at);
}

inline std::unordered_map<sycl::queue, printed *> &print_buffers() {
  static auto &buffers = *new std::unordered_map<sycl::queue, printed *>;
  return buffers;
}

inline void lend_print_buffer(sycl::queue &in, kernel_state &state) {
  printed *&buffer = print_buffers()[in];
  if (!buffer) in.memset(buffer = sycl::malloc_device<printed>(1, in), 0, sizeof(unsigned)).wait();
  state.output = buffer;
}

inline void print_buffer(sycl::queue &in) {
  const std::lock_guard lock(runtime().mutex);
  const auto found = print_buffers().find(in);
  unsigned size = 0;
  if (found != print_buffers().end()) in.memcpy(&size, found->second, sizeof size).wait();
  if (size == 0) return;
  if (size > sizeof(printed::text)) stop("Kernels printed more than 1 MB", "wait for them more often, or enlarge pw::detail::printed");
  std::string text(size, 0);
  in.memcpy(text.data(), found->second->text, size);
  in.memset(found->second, 0, sizeof size).wait();
  print_records(text.data(), size);
}

inline const bool is_printing = (runtime().before_launch.push_back(lend_print_buffer), runtime().after_wait = print_buffer, true);

}  // namespace detail

template <class... Arguments> int nd_item::printf(const char *format, Arguments... arguments) const {
  const auto write = [&](char *to) {
    detail::record_writer writer{to, {format}};
    writer.put_text(format), (writer.put_argument(arguments), ...), writer.put(0);
    return writer.size;
  };
  constexpr unsigned room = sizeof(detail::printed::text);
  sycl::atomic_ref<unsigned, sycl::memory_order::relaxed, sycl::memory_scope::device> size(state->output->size);
  if (size.load() > room) return -1;
  const unsigned bytes = write(nullptr), start = size.fetch_add(bytes);
  if (start + bytes <= room) write(state->output->text + start);
  return sizeof...(Arguments);
}

// What the host passes to a function that kernels call too. Its text appears at the end of the statement.
class host_item : public nd_item {
  detail::kernel_state own{};

public:
  host_item() {
    static thread_local const std::unique_ptr<detail::printed> buffer(new detail::printed{});
    own.output = buffer.get(), state = &own;
  }
  ~host_item() { detail::print_records(own.output->text, std::exchange(own.output->size, 0)); }
};

}  // namespace pw
