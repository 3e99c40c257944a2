#include <rapidcheck.h>

#include <nlohmann/json.hpp>
#include <random>

#include "core/format.h"
#include "core/text.h"
#include "support/backends.h"
#include "support/process.h"
#include "timing/report/outputs.h"

namespace spindrift::test {
namespace {

using Json = nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* header =
    "frame,time_s,frame_ms,cpu_ms,map_ms,compute_ms,unmap_ms,render_ms,ui_ms,present_ms,scene,"
    "backend,transfer,items,event\n";

std::string rows(int count, double ms, const char* backend = "cuda", const char* event = "") {
  std::string text;
  for (int i = 0; i < count; ++i) {
    text += formatted("0,0.5,{:.3f},0.25,0.5,1.5,0.0,0.75,0.125,1.0,flow,{},shared,99,{}\n", ms,
                      backend, i == 0 ? event : "");
  }
  return text;
}

std::string replaced(std::string_view text, char from, std::string_view to) {
  return join(split(text, from), to);
}

class Reports : public testing::Test {
 protected:
  Capture read(const std::string& text, const char* name = "a.csv") {
    write_file(folder / name, text);
    return read_capture(folder / name);
  }
  Json json_of(const std::string& text) { return Json::parse(report_json(Report({read(text)}))); }

  void expect_refused(const std::string& text, const std::string& words) {
    EXPECT_THAT([&] { read(text); }, fails_with("a.csv" + words));
  }

  std::string jittery(double ms) {
    std::string text = header;
    for (int i = 0; i < 500; ++i) text += rows(1, std::normal_distribution(ms, 0.5)(random));
    return text;
  }

  Folder folder;
  std::mt19937 random{3};
};

TEST(Statistics, FollowTheirDefinitions) {
  std::vector<double> times(1099, 10);
  times.insert(times.begin() + 400, {20, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 40, 100});
  const FrameStatistics all(times);
  EXPECT_DOUBLE_EQ(all.average_fps, 1000 / (11450.0 / 1112));
  EXPECT_EQ(all.median_ms.value, 10);
  EXPECT_NEAR(all.p99_ms, 28.9, 1e-9);  // At rank 1099.89.
  EXPECT_DOUBLE_EQ(all.low_1_percent_fps, 1000 / (440.0 / 12));
  EXPECT_DOUBLE_EQ(all.low_01_percent_fps, 1000 / 70.0);
  EXPECT_EQ(all.stutters, 12);
}

TEST_F(Reports, SplitARecordingAtEachChangeButKeepADragTogether) {
  const Json json =
      json_of(header + rows(5, 2) + rows(3, 2, "cuda", "screenshot") +
              rows(4, 8, "gl", "backend=gl") + rows(1, 9, "gl", "noise.gain=0.1") +
              rows(2, 9, "gl", "noise.gain=0.2") + rows(1, 9, "gl", "noise.gain=0.3") +
              rows(50, 10, "gl", "noise.gain=0.4") + rows(6, 9, "gl", "noise.gain=0.5"));
  std::vector<std::string> found;
  for (const Json& series : json["series"]) {
    found.push_back(
        formatted("{}: {}", series["name"].get<std::string>(), series["frames"].dump()));
  }
  EXPECT_THAT(
      found,
      ElementsAre("flow on cuda: 8", "flow on gl: 4", "flow on gl, while noise.gain changed: 4",
                  "flow on gl, noise.gain=0.4: 50", "flow on gl, noise.gain=0.5: 6"));
  EXPECT_EQ(json["series"][1]["average_fps"], 125);
  EXPECT_EQ(json["series"][1]["compute_ms"], 1.5);
}

TEST_F(Reports, ReadTheSameHoweverASpreadsheetSavedIt) {
  const std::string clean = header + rows(3, 1.234) + rows(2, 16.5, "gl", "vsync=off");
  const Json expected = json_of(clean);
  EXPECT_TRUE(rc::check([&] {
    const auto maybe = [] { return *rc::gen::arbitrary<bool>(); };
    const std::string separator = *rc::gen::element<std::string>(",", ";", "\t");
    const bool decimal_comma = maybe();
    const std::string quote = maybe() || (decimal_comma && separator == ",") ? "\"" : "";
    std::string text = maybe() ? "Timings of \"Monday, 5\n\n" : "";
    for (const std::string_view line : split(trim(clean), '\n')) {
      const std::string cells = replaced(line, ',', formatted("{0}|{0}", quote));
      text +=
          formatted("{0}{1}{0}\n", quote,
                    replaced(decimal_comma ? replaced(cells, '.', ",") : cells, '|', separator));
      if (maybe()) text += separator + separator + '\n';
    }
    if (maybe()) std::ranges::transform(text, text.begin(), toupper);
    if (maybe()) text.pop_back();
    text = replaced(text, '\n', *rc::gen::element<std::string>("\n", "\r\n", "\r"));
    RC_ASSERT(json_of((maybe() ? "\xEF\xBB\xBF" : "") + text).dump() == expected.dump());
  }));
}

TEST_F(Reports, DropALastRowWhereverItWasCutOff) {
  const std::string last = rows(1, 777.125, "cuda", "\"a, b\"");
  for (std::size_t length = 1; length < last.size() - 1; ++length) {
    const Capture capture = read(header + rows(2, 5) + last.substr(0, length));
    const bool whole = capture.notes.empty();
    ASSERT_EQ(capture.series.size(), 1);
    EXPECT_EQ(capture.series[0].frame_ms.back(), whole ? 777.125 : 5) << length;
    EXPECT_TRUE(whole || capture.notes[0].contains("line 4"));
  }
}

TEST_F(Reports, NameTheLineAndTheCause) {
  const std::string start = header + rows(1, 5);
  expect_refused(start + "0,0.5,5\n" + rows(1, 5), ", line 3: it has no items");
  expect_refused(start + "\r\n" + replaced(rows(2, 7), '7', "x"), ", line 4: frame_ms is 'x.000'");
  expect_refused(start + rows(1, -7), ", line 3: frame_ms is '-7.000'");
  expect_refused(start + replaced(rows(1, 9), '\n', ",extra\n"), ", line 3: it has more than");
  expect_refused(start + rows(3, 5, "gl", "\"open"), ", line 3: a quote is never closed");
  expect_refused(start + "0,0,\"1,234\",0,0,0,0,0,0,0,flow,gl,copy,9,\n",
                 ", line 3: frame_ms is '1,234', but");
  expect_refused(start + std::string(70'000, '1'), ", line 3: the line is over");
  expect_refused("frame_ms\n5\n", ", line 1: the header has no cpu_ms");
  expect_refused(header, " has no frames");
  expect_refused("a,b\n1,2\n", " has no header");
}

TEST_F(Reports, SurviveAnyDamage) {
  EXPECT_TRUE(rc::check([&] {
    std::string text = header + rows(2, 5) + rows(2, 0, "gl", "\"size=1x1; pause\"");
    for (int edits = *rc::gen::inRange(1, 6); edits > 0; --edits) {
      text.at(random() % text.size()) = *rc::gen::elementOf(std::string("\",;\t\n\r=e9.-\xFF"));
    }
    try {
      const Report report({read(text), read(text)});
      RC_ASSERT(Json::accept(report_json(report)));
      RC_ASSERT(report_html(report).find("nan") == std::string::npos);
    } catch (const InputError& error) {
      RC_ASSERT(std::string(error.what()).contains("a.csv"));
    }
  }));
}

TEST_F(Reports, GiveEachOfPresentMonsSwapChainsASeries) {
  for (const char* column : {"msBetweenPresents", "FrameTime"}) {
    const Capture capture =
        read(formatted("Application,ProcessID,SwapChainAddress,{},Latency\n", column) +
             "a.exe,1,0xA,NA,NA\na.exe,1,0xB,4,NA\na.exe,1,0xA,7,1\na.exe,1,0xB,5,2\n");
    ASSERT_EQ(capture.series.size(), 2);
    EXPECT_EQ(capture.series[0].name, "a.exe (1, 0xB)");
    EXPECT_THAT(capture.series[0].frame_ms, ElementsAre(4, 5));
    EXPECT_THAT(capture.notes, ElementsAre(HasSubstr("no frame time: 1")));
  }
}

TEST_F(Reports, TellMangoHudsUnitsAndSamplesFromItsOtherColumns) {
  const std::string start =
      "v1\n0.6.9\n---SYSTEM INFO---\nos,cpu,gpu\nLinux,A,B\n---FRAME METRICS---\n"
      "fps,frametime,cpu_load,elapsed\n";
  const Capture frames = read(start + "50,20,1,20000000\n40,25,1,45000000\n50,20,1,650");
  EXPECT_THAT(frames.series[0].frame_ms, ElementsAre(20, 25));
  EXPECT_THAT(frames.notes, ElementsAre(HasSubstr("cut off")));
  const Capture samples = read(start + "50,20000,1,100000000\n40,25000,1,200000000\n");
  EXPECT_THAT(samples.series[0].frame_ms, ElementsAre(20, 25));
  EXPECT_THAT(samples.notes, ElementsAre(HasSubstr("samples 100 ms apart")));
}

TEST_F(Reports, LeaveOutTheUptimeThatMangoHudGivesAsTheFirstFrame) {
  // As MangoHud 0.6.8 wrote it, with autostart_log and a log_interval of 100.
  const std::string start =
      "os,cpu,gpu,ram,kernel,driver,cpuscheduler\n"
      "Debian GNU/Linux 12 (bookworm),AMD EPYC,,24681184,7.3.0,,\n"
      "fps,frametime,cpu_load,gpu_load,cpu_temp,gpu_temp,gpu_core_clock,gpu_mem_clock,"
      "gpu_vram_used,gpu_power,ram_used,elapsed\n";
  const std::string first = "4.59698e-05,21753425690,50,0,0,0,0,0,0,0,0.307404,34963610\n";
  const std::string second = "25.7142,38889,50,0,0,0,0,0,0,0,0.307404,135070278\n";
  const Capture log =
      read(start + first + second + "113.636,8800,50,0,0,0,0,0,0,0,0.307404,235149105\n");
  EXPECT_THAT(log.series.at(0).frame_ms, ElementsAre(38.889, 8.8));
  EXPECT_THAT(log.notes, ElementsAre(HasSubstr("before the log: 1"), HasSubstr("100 ms apart")));
  EXPECT_THAT(read(start + second).series.at(0).frame_ms, ElementsAre(38.889));
  expect_refused(start + first, " has no frames");
  EXPECT_THAT([&] { read("0.1% Min FPS,1% Min FPS\n12.3,16.6", "game_summary.csv"); },
              fails_with("lacks _summary"));
}

TEST_F(Reports, FailAJobOnlyForARealSlowdown) {
  for (const auto& [name, ms] :
       {std::pair{"old.csv", 10.0}, {"same.csv", 10.0}, {"slow.csv", 11.0}}) {
    write_file(folder / name, jittery(ms));
  }
  const auto run = [&](const char* arguments) {
    return Process(folder, std::string("spindrift report old.csv ") + arguments).wait();
  };
  EXPECT_THAT(run("same.csv").out, HasSubstr("within noise"));
  EXPECT_EQ(run("same.csv --fail-if-slower 0%").status, 0);
  EXPECT_EQ(run("slow.csv --fail-if-slower 5%").status, 1);
  EXPECT_EQ(run("slow.csv --fail-if-slower 15").status, 0);
  for (const char* bad :
       {"--fail-if-slower 5%", "absent.csv", "--html old.csv", "--trace old.meta.json"}) {
    EXPECT_EQ(run(bad).status, 2) << bad;
  }
}

TEST_F(Reports, SayWhichSettingsOfTwoRealRecordingsDiffer) {
  for (const int octaves : {1, 2}) {
    Process(folder,
            formatted(
                "spindrift flow --headless --frames 3 --size 32x32 --backend cpu --record {0}.csv "
                "--set particles.count=99 --set noise.octaves={0}",
                octaves))
        .wait();
  }
  const Report report({read_capture(folder / "1.csv"), read_capture(folder / "2.csv")});
  ASSERT_EQ(report.differences().size(), 1);
  EXPECT_TRUE(report.differences()[0].settings_known);
  EXPECT_THAT(report.differences()[0].settings, ElementsAre("noise.octaves: 1, then 2"));
}

TEST_F(Reports, KeepNamesAsTextAndSpikesInView) {
  const auto page = [&](double spike) {
    return report_html(Report(
        {read(header + rows(3000, 5, "<b>&") + rows(1, spike, "<b>&") + rows(3000, 5, "<b>&"))}));
  };
  EXPECT_THAT(page(5), testing::Not(HasSubstr("<b>")));
  EXPECT_THAT(page(5), HasSubstr("&#60;b&#62;&#38;"));
  EXPECT_THAT(page(500), HasSubstr("L299.5 3V147")) << "from near the top to near the bottom";
}

TEST_F(Reports, TraceEachTrackWithoutOverlaps) {
  write_trace(Report({read(header + rows(4, 1.25, "a\\b"))}), folder / "t.json");
  const Json trace = Json::parse(folder.read("t.json"));
  std::map<int, std::string> tracks;
  std::map<std::string, double> ends;
  for (const Json& event : trace["traceEvents"]) {
    if (event["name"] == "thread_name") tracks[event["tid"]] = event["args"]["name"];
    if (event["ph"] != "X") continue;
    double& end = ends[tracks.at(event["tid"])];
    EXPECT_GE(event["ts"], end);
    end = event["ts"].get<double>() + event["dur"].get<double>();
  }
  using testing::Pair;
  EXPECT_THAT(ends, ElementsAre(Pair("CPU", 5000), Pair("Compute", 8000), Pair("Frames", 5000),
                                Pair("OpenGL", 8875)));
}

TEST_F(Reports, GiveDisplayedFramesBesidePresentedOnes) {
  std::string bursts =
      "Application,ProcessID,SwapChainAddress,MsBetweenPresents,MsBetweenDisplayChange\n";
  std::string typed = "Application,ProcessID,SwapChainAddress,FrameType,FrameTime,DisplayedTime\n";
  for (int i = 0; i < 2; ++i) {
    bursts += "a.exe,1,0x1,17,6\na.exe,1,0x1,0.5,6\na.exe,1,0x1,0.5,6\n";
    typed += "a.exe,1,0x1,AMD AFMF,0,6\na.exe,1,0x1,AMD AFMF,0,6\na.exe,1,0x1,Application,18,6\n";
  }
  for (const std::string& text : {bursts, typed}) {
    const Json json = json_of(text);
    EXPECT_EQ(json["series"][0]["displayed"]["frames"], 6);
    EXPECT_EQ(json["series"][0]["displayed"]["median_ms"], 6);
    EXPECT_EQ(json["series"][0]["displayed"]["stutters"], 0);
    EXPECT_THAT(json["notes"].dump(), HasSubstr("generated"));
  }
  EXPECT_THAT(read(typed).series[0].frame_ms, ElementsAre(18, 18));
  EXPECT_EQ(Report({read(bursts), read(typed)}).differences()[0].median.share, 0);

  const Capture dropped = read(
      "Application,ProcessID,SwapChainAddress,FrameTime,DisplayedTime\na.exe,1,0x1,8,NA\na.exe,1,"
      "0x1,8,16\n");
  EXPECT_THAT(dropped.series[0].displayed_ms, ElementsAre(16));
  EXPECT_THAT(dropped.notes, testing::IsEmpty());
}

TEST_F(Reports, LeaveOutASpreadsheetsTotals) {
  const std::string log =
      "Application,ProcessID,SwapChainAddress,MsBetweenPresents\na.exe,1,0x1,10\na.exe,1,0x1,20\n";
  for (const std::string& text :
       {log + "Total,,,30\n", log + "Summe,2,,30\n,,,15",
        header + rows(1, 10) + rows(1, 20) + "Average:,,15\nMax,,20\n",
        std::string(
            "fps,frametime,elapsed\n100,10,10000000\n50,20,25000000\nTOTAL,30,40000000\n")}) {
    const Capture capture = read(text);
    ASSERT_EQ(capture.series.size(), 1);
    EXPECT_THAT(capture.series[0].frame_ms, ElementsAre(10, 20));
    EXPECT_THAT(capture.notes, ElementsAre(HasSubstr("totals are left out")));
  }
}

TEST_F(Reports, ReadOcatsShortRows) {
  const Json json = json_of(
      "Application,ProcessID,SwapChainAddress,MsBetweenPresents,GPU\na.exe,1,0x1,10,Some "
      "card\na.exe,1,0x1,20\na.exe,1,0x1,30\n");
  EXPECT_EQ(json["series"][0]["frames"], 3);
  EXPECT_EQ(json["series"][0]["average_fps"], 50);

  const std::string start = "Application,ProcessID,SwapChainAddress,FrameTime\na.exe,1,0x1,10.25\n";
  EXPECT_THAT(read(start + "a.exe,1,0x1,20.75").series[0].frame_ms, ElementsAre(10.25, 20.75));
  EXPECT_THAT(read(start + "a.exe,1,0x1,20.7").notes, ElementsAre(HasSubstr("cut off")));
}

TEST_F(Reports, CompareBenchmarksOnSharedAxes) {
  SKIP_ON_WINDOWS("a file's name cannot hold <");
  const auto bench = [](double ms) {
    return formatted(
        R"({{"spindrift": "0.2.0", "size": [8, 8], "results": [{{"scene": "flow", "backend": "cpu", "device": "d",
            "driver": "e", "transfer": "copy", "items": 9, "rounds": [{{"frame_ms": {}}}, {{"frame_ms": {}}}]}}]}})",
        ms, ms * 1.001);
  };
  const Report report({read(bench(10), "<b>.json"), read("\xEF\xBB\xBF" + bench(12), "b.JSON")});
  ASSERT_EQ(report.differences().size(), 1);
  EXPECT_EQ(report.differences()[0].after->series().name, "flow on cpu");
  EXPECT_NEAR(report.differences()[0].median.share, 0.2, 1e-9);
  const std::string page = report_html(report);
  for (const char* part : {"frames before", "frames after", "class=\"percentiles\"", "&#60;b&#62;"})
    EXPECT_THAT(page, HasSubstr(part));
  EXPECT_THAT(page, testing::Not(HasSubstr("<b>")));
  EXPECT_THAT([&] { read("{}", "c.json"); }, fails_with("is not what bench --json writes"));
}

}  // namespace
}  // namespace spindrift::test
