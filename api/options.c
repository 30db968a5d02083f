#include "api/options.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

struct phrase {
    char text[160];
};

static void add_to_list(struct phrase *list, const char *item, bool last, const char *last_joint) {
    size_t used = strlen(list->text);
    const char *joint = last ? last_joint : ", ";
    snprintf(list->text + used, sizeof list->text - used, "%s%s", used ? joint : "", item);
}

static struct phrase accepted_values(const struct option_rule *rule) {
    struct phrase phrase = {""};
    if (rule->kind == OPTION_CHOICE) {
        for (int i = 0; rule->choice(i); i++) {
            add_to_list(&phrase, rule->choice(i), !rule->choice(i + 1), " or ");
        }
    } else if (rule->kind == OPTION_BOOLEAN) {
        phrase = (struct phrase){"true or false"};
    } else {
        snprintf(phrase.text, sizeof phrase.text, "a %snumber from %.0f to %.0f",
                 rule->kind == OPTION_INTEGER ? "whole " : "", rule->min, rule->max);
    }
    return phrase;
}

/* The row with this name, or -1. */
static int find_rule(const struct option_rule *rules, struct span name, struct error *error) {
    for (int i = 0; rules[i].name; i++) {
        if (span_is(name, rules[i].name)) {
            return i;
        }
    }
    struct phrase names = {""};
    for (int i = 0; rules[i].name; i++) {
        add_to_list(&names, rules[i].name, !rules[i + 1].name, " and ");
    }
    error_set(error, ERROR_INVALID_OPTION, "There is no option %s. The options are %s.",
              error_quote(name).text, names.text);
    return -1;
}

/* These give NAN for a value of the wrong kind. */

static double choice_of(const struct option_rule *rule, struct span text) {
    for (int i = 0; rule->choice(i); i++) {
        if (span_is(text, rule->choice(i))) {
            return i;
        }
    }
    return NAN;
}

static double value_of_text(const struct option_rule *rule, struct span text) {
    if (rule->kind == OPTION_CHOICE) {
        return choice_of(rule, text);
    }
    if (rule->kind == OPTION_BOOLEAN) {
        bool yes = span_is_any_case(text, "true") || span_is(text, "1");
        bool no = span_is_any_case(text, "false") || span_is(text, "0");
        return yes || no ? (double)yes : NAN;
    }
    char digits[40] = "";
    if (text.size == 0 || text.size >= sizeof digits) {
        return NAN;
    }
    memcpy(digits, text.data, text.size);
    char *end = NULL;
    double value = strtod(digits, &end);
    bool decimal = strspn(digits, "0123456789.eE+-") == text.size;
    return decimal && *end == '\0' ? value : NAN;
}

static double value_of_json(const struct option_rule *rule, const json_t *json) {
    if (rule->kind == OPTION_CHOICE) {
        return json_is_string(json) ? choice_of(rule, span_of(json_string_value(json))) : NAN;
    }
    if (rule->kind == OPTION_BOOLEAN) {
        return json_is_boolean(json) ? (double)json_is_true(json) : NAN;
    }
    return json_is_number(json) ? json_number_value(json) : NAN;
}

static bool is_accepted(const struct option_rule *rule, double value) {
    if (rule->kind == OPTION_CHOICE || rule->kind == OPTION_BOOLEAN) {
        return !isnan(value);
    }
    return value >= rule->min && value <= rule->max &&
           (rule->kind == OPTION_NUMBER || value == floor(value));
}

static bool refuse_value(const struct option_rule *rule, struct span shown, struct error *error) {
    return error_set(error, ERROR_INVALID_OPTION, "The option %s is %s. It takes %s.", rule->name,
                     error_quote(shown).text, accepted_values(rule).text);
}

static bool read_query(const struct option_rule *rules, const struct query *query, double *values,
                       struct error *error) {
    bool seen[OPTIONS_MOST] = {false};
    for (int p = 0; p < query->count; p++) {
        const struct query_parameter *parameter = &query->parameters[p];
        int i = find_rule(rules, parameter->name, error);
        if (i < 0) {
            return false;
        }
        if (seen[i]) {
            return error_set(error, ERROR_INVALID_OPTION,
                             "The option %s is in the query string twice. Give it once.",
                             rules[i].name);
        }
        seen[i] = true;
        values[i] = value_of_text(&rules[i], parameter->value);
        if (!is_accepted(&rules[i], values[i])) {
            return refuse_value(&rules[i], parameter->value, error);
        }
    }
    return true;
}

static bool read_member(const struct option_rule *rules, const char *name, const json_t *json,
                        double *values, struct error *error) {
    int i = find_rule(rules, span_of(name), error);
    if (i < 0) {
        return false;
    }
    values[i] = value_of_json(&rules[i], json);
    if (is_accepted(&rules[i], values[i])) {
        return true;
    }
    char *shown = json_dumps(json, JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(15));
    refuse_value(&rules[i], span_of(shown ? shown : "..."), error);
    free(shown);
    return false;
}

bool options_read(const struct option_rule *rules, const struct query *query, json_t *members,
                  double *values, struct error *error) {
    for (int i = 0; rules[i].name; i++) {
        values[i] = rules[i].fallback;
    }
    if (!read_query(rules, query, values, error)) {
        return false;
    }
    const char *name = NULL;
    json_t *json = NULL;
    json_object_foreach(members, name, json) {
        if (!read_member(rules, name, json, values, error)) {
            return false;
        }
    }
    return true;
}
