// Keeps the time of each piece of work by the call stack that started it, and writes all of it at exit.
#pragma once
#include <cxxabi.h>
#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <tuple>
#include <vector>

namespace recorder {

// Every function that is intercepted takes integers and pointers, so one signature serves them all, and their
// libraries' headers are not needed. Words beyond a function's own are passed along unread.
using word = uintptr_t;
using arguments = std::array<word, 16>;

struct call {
  void *function;
  arguments words;
  word proceed() const { return std::apply(reinterpret_cast<word (*)(...)>(function), words); }
  template <class T> T &pointee(size_t index) const { return *reinterpret_cast<T *>(words[index]); }
};

// Defines the function `name`. The expression gets the caller's arguments as `it`, and gives the result.
#define INTERCEPT(name, ...)                                                                                         \
  extern "C" word intercepted_##name(word, word, word, word, word, word, word, word, word, word, word, word, word,   \
                                     word, word, word) asm(#name);                                                   \
  word intercepted_##name(word a, word b, word c, word d, word e, word f, word g, word h, word i, word j, word k,    \
                          word l, word m, word n, word o, word p) {                                                  \
    static void *const real = find_real(#name, __builtin_return_address(0));                                         \
    call it{real, {a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p}};                                                 \
    return __VA_ARGS__;                                                                                              \
  }

// A runtime that came in through dlopen is seen only from the library that uses it.
inline void *find_real(const char *name, void *caller) {
  Dl_info user;
  void *found = dlsym(RTLD_NEXT, name);
  if (!found && dladdr(caller, &user)) found = dlsym(dlopen(user.dli_fname, RTLD_LAZY | RTLD_NOLOAD), name);
  return found;
}

struct site {
  std::string kind, name;
  std::vector<void *> stack;
  bool operator<(const site &other) const {
    return std::tie(stack, name, kind) < std::tie(other.stack, other.name, other.kind);
  }
};

struct totals {
  size_t index, calls = 0, bytes = 0;
  int64_t nanoseconds = 0;
};

// `start` and `end` are by the clock of the lane's device.
struct interval {
  int64_t start, end;
};

struct span {
  totals *of;
  word lane;
  size_t bytes;
  int64_t submitted;
  interval ran;
};

constexpr size_t most_spans = 20000, most_pending = 1024, deepest_stack = 48;

struct state {
  std::recursive_mutex mutex;
  pid_t process = getpid();
  std::map<site, totals> sites;
  std::vector<span> spans;
  std::deque<std::pair<span, std::function<interval()>>> pending;
};

inline int64_t now() { return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count(); }

inline void write_out();

// Made at the first work, so that its exit handler runs while the device's runtime is still there.
inline state &recorded() {
  static state &one = (std::atexit(write_out), *new state);
  return one;
}

// `body` is the function that holds the work's own code, where the runtime is told of one.
inline span begin(const char *kind, const std::string &name, word lane, size_t bytes = 0, word body = 0) {
  std::vector<void *> stack(deepest_stack);
  stack.resize(backtrace(stack.data(), deepest_stack));
  if (body) stack.insert(stack.begin(), reinterpret_cast<void *>(body + 1));
  const std::lock_guard lock(recorded().mutex);
  auto &sites = recorded().sites;
  totals &of = sites.try_emplace({kind, name, std::move(stack)}, totals{sites.size()}).first->second;
  return {&of, lane, bytes, now(), {}};
}

inline void end(span work, interval ran) {
  const std::lock_guard lock(recorded().mutex);
  work.ran = ran;
  work.of->calls++;
  work.of->bytes += work.bytes;
  work.of->nanoseconds += ran.end - ran.start;
  if (recorded().spans.size() < most_spans) recorded().spans.push_back(work);
}

// Waits for the oldest work until no more than `left` are unaccounted for.
inline void settle(size_t left) {
  std::unique_lock lock(recorded().mutex);
  while (recorded().pending.size() > left) {
    const auto [work, finish] = std::move(recorded().pending.front());
    recorded().pending.pop_front();
    lock.unlock();
    end(work, finish());
    lock.lock();
  }
}

// For work that is only queued. `finish` waits for it.
inline void end_later(span work, std::function<interval()> finish) {
  {
    const std::lock_guard lock(recorded().mutex);
    recorded().pending.emplace_back(work, std::move(finish));
  }
  settle(most_pending);
}

// A return address, as the offset of its call in a file.
inline void write_frame(FILE *out, void *address) {
  Dl_info symbol;
  link_map *module;
  if (!dladdr1(address, &symbol, reinterpret_cast<void **>(&module), RTLD_DL_LINKMAP)) return;
  char *file = realpath(*module->l_name ? module->l_name : "/proc/self/exe", nullptr);
  if (file) std::fprintf(out, "frame 0x%zx %s\n", word(address) - module->l_addr - 1, file);
  std::free(file);
}

inline void write_out() {
  const char *folder = std::getenv("PORTWRIGHT_PROFILE");
  if (!folder || recorded().process != getpid()) return;
  settle(0);
  const std::lock_guard lock(recorded().mutex);
  FILE *out = fdopen(mkstemp((std::string(folder) + "/record-XXXXXX").data()), "w");
  if (!out) return;
  std::fprintf(out, "process\n");
  for (const auto &[place, sum] : recorded().sites) {
    char *plain = abi::__cxa_demangle(place.name.c_str(), nullptr, nullptr, nullptr);
    const char *name = plain && place.name.rfind("_Z", 0) == 0 ? plain : place.name.c_str();
    std::fprintf(out, "site %zu %s %zu %ld %zu %s\n", sum.index, place.kind.c_str(), sum.calls, sum.nanoseconds,
                 sum.bytes, name);
    std::free(plain);
    for (void *address : place.stack) write_frame(out, address);
  }
  // No work starts before it is submitted, which ties each device's clock to the host's.
  std::map<word, int64_t> offsets;
  for (const span &one : recorded().spans) {
    int64_t &offset = offsets.try_emplace(one.lane, INT64_MIN).first->second;
    offset = std::max(offset, one.submitted - one.ran.start);
  }
  for (const span &one : recorded().spans) {
    std::fprintf(out, "span %zu %zu %ld %ld\n", one.of->index, one.lane, one.ran.start + offsets[one.lane],
                 one.ran.end - one.ran.start);
  }
  std::fclose(out);
}

}  // namespace recorder
