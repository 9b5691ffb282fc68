#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif
int pair_from_c(void);
int take_from_c(int value);
int serial_from_c(void);
#ifdef __cplusplus
}
#endif

static inline int side_by_side(int high, int low) { return 100 * high + low; }
static inline int pair_from_header(void) { return side_by_side(rand() % 100, rand() % 100); }
