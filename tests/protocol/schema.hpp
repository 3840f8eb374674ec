// Makes the JSON Schema from the same descriptions that read and write the messages.
#pragma once

#include <nlohmann/json.hpp>

#include "protocol/discovery.hpp"
#include "protocol/server_messages.hpp"

namespace parlor::test {

class Schema {
 public:
  using Json = nlohmann::ordered_json;

  static Json whole() {
    return {{"$schema", "https://json-schema.org/draft/2020-12/schema"},
            {"title", "Parlor protocol 1"},
            {"anyOf",
             {{{"$ref", "#/$defs/client"}},
              {{"$ref", "#/$defs/server"}},
              {{"$ref", "#/$defs/discovery"}}}},
            {"$defs",
             {{"client", of<ClientMessage>()},
              {"server", of<ServerMessage>()},
              {"discovery", of<std::variant<discovery::Discover, discovery::Server>>()}}}};
  }

  template <class T>
  void operator()(const char* key, const T& member, json::Bounds bounds = {}) {
    optional(key, member, bounds);
    object_["required"].push_back(key);
  }

  template <class T>
  void optional(const char* key, const T& /*member*/, json::Bounds bounds = {}) {
    object_["properties"][key] = of<T>(bounds);
  }

  void added(const char* key, const auto& member, json::Bounds bounds = {}) {
    optional(key, member, bounds);
  }

  template <class Variant>
  void per_game(const Variant& /*variant*/, auto describe) {
    (*this)("game", AnyGame{});
    for_each_alternative<Variant>([&](std::size_t index, const auto& alternative) {
      Schema part;
      describe(part, alternative);
      const Json this_game{{"properties", {{"game", {{"const", name_of(all_games[index])}}}}}};
      object_["allOf"].push_back({{"if", this_game}, {"then", part.object_}});
    });
  }

  template <class Variant>
  void any_game(const Variant& /*variant*/) {
    for_each_alternative<Variant>([&]<class T>(std::size_t, const T&) {
      object_["properties"].update(of<T>().value("properties", Json::object()));
    });
  }

  void seats_are(std::size_t /*count*/) {}

 private:
  template <class Variant>
  static void for_each_alternative(auto visit) {
    for (std::size_t index = 0; index < std::variant_size_v<Variant>; ++index) {
      Variant variant;
      json::emplace_index(variant, index);
      std::visit([&](const auto& alternative) { visit(index, alternative); }, variant);
    }
  }

  static Json limited(Json schema, Range range, Range unlimited, const char* min, const char* max) {
    if (range.min != unlimited.min) schema[min] = range.min;
    if (range.max != unlimited.max) schema[max] = range.max;
    return schema;
  }
  static Json number(const char* type, json::Bounds bounds) {
    return limited({{"type", type}}, bounds.value, json::Bounds{}.value, "minimum", "maximum");
  }
  static Json list(const Json& items, Range size) {
    return limited({{"type", "array"}, {"items", items}}, size, json::Bounds{}.size, "minItems",
                   "maxItems");
  }

  template <class T>
  static Json of(json::Bounds bounds = {}) {
    if constexpr (std::same_as<T, bool>) {
      return {{"type", "boolean"}};
    } else if constexpr (std::is_arithmetic_v<T>) {
      if (std::integral<T> && sizeof(T) == 8) bounds.value.min = 0;
      return number(std::integral<T> ? "integer" : "number", bounds);
    } else if constexpr (std::derived_from<T, std::string>) {
      return limited({{"type", "string"}}, bounds.size, json::Bounds{}.size, "minLength",
                     "maxLength");
    } else if constexpr (std::is_enum_v<T>) {
      return {{"enum", json::words<T>}};
    } else if constexpr (std::same_as<T, AnyGame>) {
      Json names;
      for (const auto& game : all_games) names.push_back(name_of(game));
      return {{"enum", names}};
    } else if constexpr (std::same_as<T, Seats>) {
      return list(of<int>(json::a_seat), {0, max_seats});
    } else if constexpr (json::is_a<T, std::optional>) {
      return {{"anyOf", {of<typename T::value_type>(bounds), {{"type", "null"}}}}};
    } else if constexpr (json::is_a<T, std::variant>) {
      Json choices;
      for_each_alternative<T>([&]<class A>(std::size_t, const A&) { choices.push_back(of<A>()); });
      return {{"anyOf", choices}};
    } else if constexpr (json::is_a<T, std::vector>) {
      return list(of<typename T::value_type>({bounds.value}), bounds.size);
    } else if constexpr (json::is_array<T>) {
      constexpr int size = std::tuple_size_v<T>;
      return list(of<typename T::value_type>({bounds.value}), {size, size});
    } else {
      return of_object<T>();
    }
  }

  template <class T>
  static Json of_object() {
    Schema schema;
    schema.object_["type"] = "object";
    if constexpr (json::Tagged<T>) {
      schema.object_["properties"]["type"]["const"] = json::Fields<T>::type;
      schema.object_["required"].push_back("type");
    }
    const T value{};
    json::flatten(schema, value);
    if constexpr (json::Positional<T>) {
      Json items;
      for (const auto& item : schema.object_["properties"]) items.push_back(item);
      return {
          {"type", "array"}, {"prefixItems", items}, {"items", false}, {"minItems", items.size()}};
    }
    return schema.object_;
  }

  Json object_;
};

}  // namespace parlor::test
