# Makes each C# block of a page into a method, and collects what its "// prints: " comments promise.
BEGIN {
  print "using System; using System.Collections.Generic; using System.Threading.Tasks; using Warfog; using Protocol = Warfog.Protocol;"
  print "static class Manual {"
}
/^```csharp/ {
  inside = 1
  printf "public static async Task Line%04d(string scenario, Uri server, string token) { await Task.Yield();\n", NR
  printf "#line %d \"%s\"\n", NR + 1, FILENAME
  next
}
inside && /^```/ { inside = 0; print "}" }
inside {
  print
  if (sub(/.*\/\/ prints: /, "")) printed = printed $0 "\\n"
}
END { printf "public static readonly string Printed = \"%s\"; }\n", printed }
