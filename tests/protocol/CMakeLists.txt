parlor_test(protocol
  SOURCES messages_test.cpp schema_test.cpp
  LIBRARIES nlohmann_json::nlohmann_json
  PROGRAMS parlor-server parlor-bot)
