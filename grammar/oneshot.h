#include "flatten.h"

// Fills in the table that flow_parse_once reads. Call it once, before that.
void flow_prepare_table(void);

// Returns the nodes of a valid UTF-8 text in postorder, for the caller to free, or NULL if it cannot.
FlatNode *flow_parse_once(const char *text, uint32_t length, const uint8_t *kinds, uint32_t *count);
