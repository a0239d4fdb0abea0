<!-- Gendarme's rules for defects. Those on style predate async and Unity's conventions. -->
<gendarme>
  <ruleset name="warfog">
    <!-- Constants here are fixed by the protocol. -->
    <rules include="*" exclude="AvoidVisibleConstantFieldRule" from="Gendarme.Rules.BadPractice.dll"/>
    <rules include="*" from="Gendarme.Rules.Concurrency.dll"/>
    <!-- The first takes every Task for a leak; the second cannot see through `??`; WarfogClient.Dispose explains the third. -->
    <rules include="*" exclude="EnsureLocalDisposalRule | CheckParametersNullityInVisibleMethodsRule | DisposableFieldsShouldBeDisposedRule" from="Gendarme.Rules.Correctness.dll"/>
    <rules include="*" from="Gendarme.Rules.Interoperability.dll"/>
    <!-- This one downloads a list. -->
    <rules include="*" exclude="MonoCompatibilityReviewRule" from="Gendarme.Rules.Portability.dll"/>
    <rules include="*" from="Gendarme.Rules.Security.dll"/>
  </ruleset>
</gendarme>
