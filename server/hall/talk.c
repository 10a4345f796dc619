#include "server/hall/talk.h"

#include "server/hall/question.h"
#include "server/playback.h"

#include <string.h>

bool caption_read(fields *from, const char *name, const char **text) {
    json_t *given = fields_get(from, name);
    if (!given) return false;
    if (!json_is_string(given)) return fields_fail(from, "%s must be text", name);
    if (json_string_length(given) > MAX_CAPTION_BYTES)
        return fields_fail(from, "%s may have at most %d bytes, not %zu", name, MAX_CAPTION_BYTES,
                           json_string_length(given));
    *text = json_string_value(given);
    return true;
}

static bool check_slide(json_t *slide, problem *error) {
    if (!json_is_object(slide)) return problem_set(error, PROBLEM_INVALID, "it must be an object");
    fields from = fields_of(slide, "field", error);
    const char *text;
    caption_read(&from, "title", &text);
    caption_read(&from, "caption", &text);
    if (!json_is_object(fields_get(&from, "maze")))
        fields_fail(&from, "maze must be a recipe or {\"id\": …}");
    json_t *listed = fields_get(&from, "solvers");
    size_t lanes = json_array_size(listed);
    if (!lanes || lanes > MAX_LANES)
        fields_fail(&from, "solvers must be a list of 1 to %d", MAX_LANES);
    fields_count(&from, "lane", 0, MAX_LANES - 1, &(uint32_t){0});
    playback_change_read(&from, &(playback_change){0});
    json_t *given = fields_get(&from, "question");
    question asked = {0};
    if (!fields_finish(&from) || (given && !question_read(given, &asked, error))) return false;
    return asked.lane < lanes ||
           problem_set(error, PROBLEM_INVALID,
                       "its question is about lane %u, but its lanes are 0 to %zu", asked.lane,
                       lanes - 1);
}

bool talk_check(json_t *talk, problem *error) {
    fields from = fields_of(talk, "field", error);
    const char *title;
    caption_read(&from, "title", &title);
    json_t *slides = fields_get(&from, "slides"), *mazes = fields_get(&from, "mazes");
    if (!json_is_array(slides) || json_array_size(slides) > MAX_SLIDES)
        fields_fail(&from, "a talk needs slides: a list of at most %d", MAX_SLIDES);
    if (mazes && !json_is_object(mazes))
        fields_fail(&from, "mazes must be an object that gives a maze for each id");
    if (!fields_finish(&from)) return false;
    for (size_t i = 0; i < json_array_size(slides); i++)
        if (!check_slide(json_array_get(slides, i), error))
            return problem_reword(error, "slide %zu: %s", i + 1, error->detail);
    return true;
}

void talk_list_lanes(const json_t *talk, char lanes[MAX_SLIDES + 1]) {
    const json_t *slides = json_object_get(talk, "slides");
    for (size_t i = 0; i < json_array_size(slides); i++) {
        const json_t *lane = json_object_get(json_array_get(slides, i), "lane");
        *lanes++ = (char)(json_is_integer(lane) ? 'a' + json_integer_value(lane) : '-');
    }
    *lanes = '\0';
}
