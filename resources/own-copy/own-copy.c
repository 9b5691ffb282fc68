// A port links to its source's large data. Preloaded into the port's builds and runs, this turns such a link into a
// copy just before the file is opened for writing, so that the source is only ever read.
#define _GNU_SOURCE
#undef _FORTIFY_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { most_hops = 40 };

// Follows links from `file` up to one that leads into the source, and leaves that one's path in `link`.
static int finds_link(int folder, const char *file, char *link) {
  const char *source = getenv("PORTWRIGHT_SOURCE");
  char target[PATH_MAX];
  if (!source || !file || snprintf(link, PATH_MAX, "%s", file) >= PATH_MAX) return 0;
  for (int hop = 0; hop < most_hops; hop++) {
    const ssize_t length = readlinkat(folder, link, target, PATH_MAX - 1);
    if (length < 0) return 0;
    target[length] = 0;
    if (strncmp(target, source, strlen(source)) == 0) return 1;
    const char *slash = target[0] == '/' ? NULL : strrchr(link, '/');
    const size_t kept = slash ? slash + 1 - link : 0;
    if (kept + length >= PATH_MAX) return 0;
    strcpy(link + kept, target);
  }
  return 0;
}

static int copies(int from, int to) {
  ssize_t sent;
  while ((sent = sendfile(to, from, NULL, 1 << 30)) > 0) {}
  return sent == 0;
}

// Gives 0, with errno set, if the file leads into the source and no copy could be made.
static int is_own(int folder, const char *file, int flags) {
  char link[PATH_MAX], staged[PATH_MAX + 16];
  struct stat facts;
  if ((flags & O_ACCMODE) == O_RDONLY || !finds_link(folder, file, link)) return 1;
  if (fstatat(folder, link, &facts, 0) != 0 || !S_ISREG(facts.st_mode)) return 1;
  // Ranks that open one file together must end up with the same copy, so they take turns.
  const int from = syscall(SYS_openat, folder, link, O_RDONLY | O_CLOEXEC);
  if (from < 0) return 0;
  flock(from, LOCK_EX);
  int ok = 1;
  if (finds_link(folder, file, link)) {
    snprintf(staged, sizeof staged, "%s.%d", link, getpid());
    const int to = syscall(SYS_openat, folder, staged, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, facts.st_mode & 0777);
    ok = to >= 0 && ((flags & O_TRUNC) || copies(from, to)) && renameat(folder, staged, folder, link) == 0;
    if (to >= 0 && !ok) unlinkat(folder, staged, 0);
    if (to >= 0) close(to);
  }
  close(from);
  return ok;
}

static int flags_of(const char *mode) {
  return mode[0] == 'w' ? O_WRONLY | O_TRUNC : mode[0] == 'a' || strchr(mode, '+') ? O_RDWR : O_RDONLY;
}

#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))
#define READ_MODE                                                                                                    \
  va_list rest;                                                                                                      \
  va_start(rest, flags);                                                                                             \
  const int mode = va_arg(rest, int);                                                                                \
  va_end(rest)

// The C library has each of these twice, and calls none of them through the others.
#define OPENERS(bits)                                                                                                \
  int open##bits(const char *file, int flags, ...) {                                                                 \
    READ_MODE;                                                                                                       \
    return is_own(AT_FDCWD, file, flags) ? REAL(open##bits)(file, flags, mode) : -1;                                 \
  }                                                                                                                  \
  int openat##bits(int folder, const char *file, int flags, ...) {                                                   \
    READ_MODE;                                                                                                       \
    return is_own(folder, file, flags) ? REAL(openat##bits)(folder, file, flags, mode) : -1;                         \
  }                                                                                                                  \
  int __open##bits##_2(const char *file, int flags) { return open##bits(file, flags, 0); }                           \
  int creat##bits(const char *file, mode_t mode) { return open##bits(file, O_WRONLY | O_CREAT | O_TRUNC, mode); }    \
  int truncate##bits(const char *file, off##bits##_t size) {                                                         \
    return is_own(AT_FDCWD, file, O_WRONLY) ? REAL(truncate##bits)(file, size) : -1;                                 \
  }                                                                                                                  \
  FILE *fopen##bits(const char *file, const char *mode) {                                                            \
    return is_own(AT_FDCWD, file, flags_of(mode)) ? REAL(fopen##bits)(file, mode) : NULL;                            \
  }                                                                                                                  \
  FILE *freopen##bits(const char *file, const char *mode, FILE *stream) {                                            \
    return is_own(AT_FDCWD, file, flags_of(mode)) ? REAL(freopen##bits)(file, mode, stream) : NULL;                  \
  }

OPENERS()
OPENERS(64)
